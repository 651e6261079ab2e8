// The two things on the site that need a script: sliders and the search.

function connectSlider(figure) {
  const frames = JSON.parse(figure.dataset.frames);
  const [slider, readout, picture, words, note] = ["input", "output", "img", ".words", ".note"].map(
    (selector) => figure.querySelector(selector),
  );
  const describe = () => slider.setAttribute("aria-valuetext", readout.textContent);
  const loadAll = () => frames.forEach((frame) => (new Image().src = frame.src));
  describe();
  slider.addEventListener("input", loadAll, { once: true });
  slider.addEventListener("input", () => {
    const frame = frames[slider.value];
    Object.assign(picture, { src: frame.src, alt: frame.alt });
    readout.textContent = frame.value;
    words.textContent = frame.alt;
    note.textContent = frame.note;
    describe();
  });
}

// A section must hold every word. One in its title counts for more than one in its text.
function score(section, words) {
  const count = (text, word) => text.toLowerCase().split(word).length - 1;
  return words
    .map((word) => 10 * count(section.title, word) + Math.min(count(section.text, word), 5))
    .reduce((product, points) => product * points);
}

function excerpt(text, word) {
  const at = text.toLowerCase().indexOf(word);
  if (at < 0) return [text.slice(0, 160)];
  const end = at + word.length;
  const mark = element("mark", text.slice(at, end));
  return [(at > 60 ? "…" : "") + text.slice(Math.max(at - 60, 0), at), mark, text.slice(end, end + 100) + "…"];
}

function element(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

function search(results) {
  const query = new URLSearchParams(location.search).get("q") ?? "";
  const words = query.toLowerCase().split(/\s+/).filter(Boolean);
  const found = SECTIONS.filter((section) => words.length && score(section, words));
  found.sort((a, b) => score(b, words) - score(a, words));
  for (const section of found) {
    const link = element("a", [...new Set([section.page, section.title])].join(": "));
    link.href = section.link;
    results.append(element("li", link, element("p", ...excerpt(section.text, words[0]))));
  }
  document.querySelector("input[name=q]").value = query;
  document.getElementById("search-summary").textContent = words.length
    ? `Sections that mention “${query}”: ${found.length}`
    : "Type a word in the search box.";
}

document.querySelectorAll(".slider").forEach(connectSlider);
document.querySelectorAll("#search-results").forEach(search);
