/** The address of a picture that `frontend/art/` makes when the site is built. */
export const artUrl = (file: string) => `/static/art/${file}`;
