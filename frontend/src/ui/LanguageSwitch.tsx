import { useLayoutEffect, useRef } from "preact/hooks";

/** A copy of the form that the server wrote into the page. It is empty in offline play. */
export function LanguageSwitch() {
  const place = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const form = document.querySelector<HTMLTemplateElement>("#language-switch");
    if (form) place.current?.replaceChildren(form.content.cloneNode(true));
  }, []);
  return <div ref={place} />;
}
