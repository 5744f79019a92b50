// Every state of an explorer was drawn in advance. A control only picks which frame to show.
function startExplorer(figure) {
  const { labels, captions } = JSON.parse(figure.querySelector("script").textContent);
  const form = figure.querySelector("form");
  const image = figure.querySelector("img");
  const folder = new URL(".", image.src);
  const names = [...new Set([...form.elements].map((input) => input.name))];
  const fetched = new Map();

  const state = () => names.map((name) => Number(form.elements[name].value));
  const numberOf = (positions) => positions.reduce((sum, p, at) => sum * labels[at].length + p, 0);

  function frame(number) {
    if (!fetched.has(number)) {
      fetched.set(number, Object.assign(new Image(), { src: `${folder}${number}.svg` }));
    }
    return fetched.get(number);
  }

  // Fetch what one step of any control would show, so that a slow host is not felt.
  function lookAhead() {
    const now = state();
    now.forEach((position, at) => {
      const reach = form.elements[names[at]].type === "range" ? 2 : 8;
      labels[at].forEach((_, other) => {
        if (Math.abs(other - position) <= reach) frame(numberOf(now.with(at, other)));
      });
    });
  }

  let resting;
  async function show() {
    const number = numberOf(state());
    let caption = captions[number];
    image.parentElement.ariaBusy = true;
    await frame(number).decode().catch(() => {
      fetched.delete(number);
      caption = "This picture could not be loaded. Move a control to try again.";
    });
    if (number !== numberOf(state())) return; // the hand has moved on
    image.src = `${folder}${number}.svg`;
    image.alt = figure.querySelector(".said").textContent = caption;
    image.parentElement.ariaBusy = false;
    clearTimeout(resting);
    resting = setTimeout(lookAhead, 150);
  }

  form.addEventListener("input", ({ target }) => {
    if (target.type === "range") {
      const label = labels[names.indexOf(target.name)][target.value];
      target.setAttribute("aria-valuetext", label);
      target.nextElementSibling.textContent = label;
    }
    show();
  });
  form.addEventListener("submit", (event) => event.preventDefault());
  for (const event of ["pointerenter", "focusin"]) form.addEventListener(event, lookAhead);
  for (const input of form.elements) input.disabled = false;
}

document.querySelectorAll(".explorer").forEach(startExplorer);
