// What the pages of a site share. They work without it.

{
  const gl = document.querySelector(".game") && document.createElement("canvas").getContext("webgl2");
  // The game would only send the visitor back here.
  document.body.classList.toggle("flat", !gl);
  gl?.getExtension("WEBGL_lose_context")?.loseContext();

  for (const link of document.querySelectorAll("a[hreflang]")) {
    link.addEventListener("click", () => Object.assign(link, { hash: location.hash }));
  }
}

// A link to a stop, as the game makes it, leads to that tour's page and then to the stop.
{
  const land = () => {
    const link = new URLSearchParams(location.hash.slice(1));
    const wanted = link.get("tour")?.trim().toLowerCase();
    if (wanted === undefined) return;
    const tours = [...document.querySelectorAll("a[data-tour]")];
    const page = tours.find((own) => own.getAttribute("data-tour")?.trim().toLowerCase() === wanted);
    if (page && !page.ariaCurrent) return location.replace(page.getAttribute("href") + location.hash);
    const stops = [...document.querySelectorAll("[data-stop]")];
    const stop = stops.find((own) => Number(own.getAttribute("data-stop")) >= Number(link.get("stop")));
    if (stop) location.replace(`#${stop.id}`);
  };
  addEventListener("hashchange", land);
  land();
}
