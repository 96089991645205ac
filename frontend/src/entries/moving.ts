/** Goes on to the site's new address, with the part after "#", which the server never sees. */

const link = document.querySelector("a");
if (link) location.replace(link.href + location.hash);

export {};
