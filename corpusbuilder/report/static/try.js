"use strict";

const MOST_CLASSES = 30;
const form = document.querySelector("form");
const byId = (id) => document.getElementById(id);

// Text from a book or a model only ever goes in through textContent.
function element(tag, textContent = "", className = "") {
  return Object.assign(document.createElement(tag), { textContent, className });
}

function meter(label, share, value, side) {
  const fill = element("i", "", side);
  fill.style.width = `${100 * share}%`;
  const track = element("span", "", "track");
  track.append(fill);
  const description = element("dd");
  description.append(track, element("span", value, "number"));
  return [element("dt", label), description];
}

function showAnswer({ label, probabilities, words, known }) {
  // An object lists keys that look like numbers first, whatever order they were sent in.
  const ranked = Object.entries(probabilities).sort((a, b) => b[1] - a[1]);
  const runnerUp = ranked.find(([name]) => name !== label)[0];
  const heaviest = Math.max(...words.map(({ weight }) => Math.abs(weight))) || 1;
  byId("answer").querySelector("h2").textContent = label;
  byId("unknown").hidden = known;
  byId("probabilities").replaceChildren(
    ...ranked
      .slice(0, MOST_CLASSES)
      .flatMap(([name, share]) => meter(name, share, `${(100 * share).toFixed(1)}%`, "train")),
  );
  byId("sides").children[0].textContent = `for ${label}`;
  byId("sides").children[1].textContent = `for ${runnerUp}`;
  byId("words").replaceChildren(
    ...words.flatMap(({ word, weight }) =>
      meter(word, Math.abs(weight) / heaviest, weight.toFixed(2), weight < 0 ? "test" : "train"),
    ),
  );
}

function showStatus(message) {
  byId("status").textContent = message;
  byId("status").hidden = !message;
  byId("answer").hidden = Boolean(message);
}

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  showStatus("Classifying…");
  try {
    const response = await fetch("classify", {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify(Object.fromEntries(new FormData(form))),
    });
    const answer = await response.json();
    if (response.ok) showAnswer(answer);
    showStatus(answer.error ?? "");
  } catch {
    showStatus("No model answers. Start corpusbuilder serve, and open the address that it prints.");
  }
});

form.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) form.requestSubmit();
});

byId("needs-server").hidden = location.protocol !== "file:";
