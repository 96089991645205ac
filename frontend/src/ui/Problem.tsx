/** It stays in the page while it is empty, so that a screen reader hears the next text. */
export const Problem = ({ text }: { text: string | false }) => (
  <p class="error" role="alert">
    {text}
  </p>
);
