// Adds to the directory a field that narrows it, "open now", and links that name a place in any way that the game takes.

{
  const places = /** @type {HTMLElement} */ (document.getElementById("places"));
  const search = /** @type {HTMLElement} */ (document.querySelector("search"));
  const field = /** @type {HTMLInputElement} */ (search.querySelector("input"));
  const status = /** @type {HTMLElement} */ (search.querySelector("p"));
  const plain = (/** @type {string} */ text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase().trim();
  const cards = [...places.querySelectorAll("article")].map((card) => {
    const names = [card.querySelector("h3")?.textContent ?? "", ...(card.dataset.names?.split("\n") ?? [])].map(plain);
    const told = [...card.querySelectorAll("p:not(.game)")].map((own) => plain(own.textContent ?? ""));
    return { card, names, text: [...names, ...told].join(" ") };
  });

  const narrow = () => {
    const words = plain(field.value).split(/\s+/);
    cards.forEach(({ card, text }) => (card.hidden = !words.every((word) => text.includes(word))));
    places.classList.toggle("narrowed", Boolean(field.value));
    const count = cards.filter(({ card }) => !card.hidden).length;
    status.textContent = field.value && (status.dataset.found?.replace("#", String(count)) ?? "");
  };
  const showAll = () => {
    field.value = "";
    narrow();
  };
  search.hidden = false;
  field.addEventListener("input", narrow);
  // What a link leads to may be hidden.
  document.addEventListener("click", ({ target }) => target instanceof Element && target.closest("a[href^='#']") && showAll());

  const land = () => {
    const link = new URLSearchParams(location.hash.slice(1));
    const wanted = link.get("to") ?? link.get("place") ?? link.get("from");
    if (!wanted) return;
    const byId = cards.filter(({ card }) => decodeURIComponent(card.id) === `place=${wanted}`);
    const found = byId.length ? byId : cards.filter(({ names }) => names.includes(plain(wanted)));
    field.value = found.length === 1 ? "" : wanted;
    narrow();
    if (found.length !== 1) return field.focus();
    const [{ card }] = found;
    if (location.hash !== `#${card.id}`) location.replace(`#${card.id}`);
    card.tabIndex = -1;
    card.focus({ preventScroll: true });
    card.scrollIntoView();
  };
  addEventListener("hashchange", land);
  land();

  /** Minutes from the start of Monday, on the campus's own clocks. */
  const minuteOfWeek = (/** @type {string} */ timeZone) => {
    const clock = new Intl.DateTimeFormat("en", { timeZone, weekday: "short", hour: "numeric", minute: "numeric", hourCycle: "h23" });
    const { weekday, hour, minute } = Object.fromEntries(clock.formatToParts().map(({ type, value }) => [type, value]));
    return (("MonTueWedThuFriSatSun".indexOf(weekday) / 3) * 24 + Number(hour)) * 60 + Number(minute);
  };
  const { zone, open, closed } = places.dataset;
  const tellHours = () => {
    const now = minuteOfWeek(zone ?? "");
    for (const hours of places.querySelectorAll("[data-changes]")) {
      /** @type {number[]} */
      const changes = JSON.parse(hours.getAttribute("data-changes") ?? "");
      const isOpen = changes.filter((minute) => minute <= now).length % 2 === 1;
      const state = hours.querySelector("strong") ?? hours.insertBefore(document.createElement("strong"), hours.firstChild);
      Object.assign(state, { className: isOpen ? "open" : "closed", textContent: isOpen ? open : closed });
    }
  };
  if (zone) {
    tellHours();
    setInterval(tellHours, 60_000);
  }
}
