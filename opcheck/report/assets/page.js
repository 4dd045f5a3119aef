"use strict";
const PAGE = 100;
const FIELDS = ["op", "backend", "dtype", "check", "status", "grade"];
const URGENCY = [
  "crash", "timeout", "error", "fail", "lost", "xpass", "xfail", "inconclusive", "pass", "unsupported",
];

const byId = (id) => document.getElementById(id);
const table = JSON.parse(byId("table").textContent);
const form = byId("filters");
const findings = [...document.querySelectorAll(".finding")];
const details = document.querySelectorAll("template");

const results = table.rows.map(([caseAt, kindAt, ratio, noteAt = 0, finding = null, detail = null]) => {
  const [op, name] = table.cases[caseAt];
  const [backend, form, dtype, check, status, grade] = table.kinds[kindAt];
  const note = table.notes[noteAt];
  return { id: `${op}/${name}`, op, backend, form, dtype, check, status, grade, ratio, note, finding, detail };
});
results.sort((a, b) => URGENCY.indexOf(a.status) - URGENCY.indexOf(b.status));

let chosen = [];
let listed = 0;
let byRatio = false;

function filter() {
  const wanted = FIELDS.map((field) => [field, form.elements[field].value]).filter(([, value]) => value);
  const text = form.elements.text.value.trim().toLowerCase();
  chosen = results.filter(
    (result) =>
      wanted.every(([field, value]) => result[field] === value) &&
      (!text || `${result.id} ${result.form} ${result.note}`.toLowerCase().includes(text)),
  );
  if (byRatio) chosen.sort((a, b) => (b.ratio ?? -1) - (a.ratio ?? -1));

  const matching = new Set(chosen.map((result) => result.finding));
  findings.forEach((finding, index) => (finding.hidden = !matching.has(index)));
  for (const section of document.querySelectorAll(".findings")) {
    section.hidden = !section.querySelector(".finding:not([hidden])");
  }
  byId("count").textContent = `${chosen.length} of ${results.length}`;
  byId("rows").replaceChildren();
  listed = 0;
  listMore();
}

function listMore() {
  chosen.slice(listed, (listed += PAGE)).forEach(list);
  byId("more").hidden = listed >= chosen.length;
}

function list(result) {
  const row = byId("rows").insertRow();
  const cells = [
    [result.status, result.status],
    ["case", result.id],
    ["", result.form === "default" ? result.backend : `${result.backend} (${result.form})`],
    ["", result.dtype],
    ["", result.check],
    ["", result.grade],
    ["number", formatRatio(result.ratio)],
    ["note", result.note],
  ];
  for (const [className, textContent] of cells) Object.assign(row.insertCell(), { className, textContent });
  if (result.detail !== null) row.cells[1].replaceChildren(opener(result, row));
}

function formatRatio(ratio) {
  if (ratio === null) return "";
  return ratio && (ratio < 0.001 || ratio >= 10000) ? ratio.toExponential(1) : String(ratio);
}

function opener(result, row) {
  const button = Object.assign(document.createElement("button"), { textContent: result.id, ariaExpanded: "false" });
  button.onclick = () => {
    const opens = button.ariaExpanded === "false";
    button.ariaExpanded = String(opens);
    if (!opens) return row.nextSibling.remove();
    const cell = byId("rows").insertRow(row.sectionRowIndex + 1).insertCell();
    cell.colSpan = row.cells.length;
    cell.append(details[result.detail].content.cloneNode(true));
  };
  return button;
}

for (const field of FIELDS) {
  const values = [...new Set(results.map((result) => result[field]))].filter(Boolean).sort();
  for (const value of values) form.elements[field].add(new Option(value, value));
}
for (const link of document.querySelectorAll("#matrix a")) {
  link.onclick = () => {
    for (const field of [...FIELDS, "text"]) form.elements[field].value = link.dataset[field] ?? "";
    filter();
  };
}
form.oninput = filter;
form.onsubmit = (event) => event.preventDefault();
form.onreset = () => setTimeout(filter); // the fields are cleared only after this event
byId("more").onclick = listMore;
byId("sort").onclick = () => {
  byRatio = !byRatio;
  byId("sort").ariaPressed = String(byRatio);
  filter();
};
form.hidden = byId("results").hidden = false;
filter();
