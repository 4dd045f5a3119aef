"use strict";
// The filters, the order and the linked result live in the address, after the #. Every control only
// changes the address, and `render` draws the page from it, so Back and a shared link both work.
const PAGE = 100;
const FIELDS = ["family", "op", "backend", "dtype", "check", "status", "grade", "failure"];
const URGENCY = [
  "crash", "timeout", "error", "fail", "lost", "xpass", "xfail", "inconclusive", "pass", "unsupported",
];
const IDLE = "(unsupported ops)"; // the value of `op` that stands for the table's shared row

const byId = (id) => document.getElementById(id);
const all = (selector, root = document) => [...root.querySelectorAll(selector)];
const element = (tag, properties, ...children) => {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
};
const table = JSON.parse(byId("table").textContent);
const form = byId("filters");
const details = all("template");
const idle = new Set(table.idle);

const entries = table.rows.map(([caseAt, kindAt, ratio, noteAt = 0, finding = null, detail = null]) => {
  const [family, op, name] = table.cases[caseAt];
  const [backend, form, dtype, check, status, grade, failure, gravity, unbounded] = table.kinds[kindAt];
  const [id, note] = [`${op}/${name}`, table.notes[noteAt]];
  const key = [id, backend, form, dtype, check, ...(status === "lost" ? [status] : [])].join(" ");
  return {
    key, id, family, op, backend, form, dtype, check, status, grade, failure,
    gravity, unbounded, ratio, note, finding, detail,
  };
});
const cards = all(".finding").map((node) => ({
  node, example: entries[node.dataset.example], body: node.querySelector(".detail"),
}));
const worstFirst = (a, b) => b.gravity - a.gravity || (b.ratio ?? -1) - (a.ratio ?? -1);
const urgency = (entry) => URGENCY.indexOf(entry.status);
entries.sort((a, b) => urgency(a) - urgency(b) || (a.failure ? worstFirst(a, b) : 0));
const total = entries.filter((entry) => entry.status !== "lost").length;

let chosen = [];
let listed = 0;

const state = () => new URLSearchParams(location.hash.includes("=") ? location.hash.slice(1) : "");
const address = (pairs) => `#${new URLSearchParams([...pairs].filter(([, value]) => value))}`;
const changed = (changes) =>
  address(Object.entries({ ...Object.fromEntries(state()), result: "", ...changes }));

function matcher(wanted) {
  const fields = FIELDS.map((field) => [field, wanted.get(field)]).filter(([, value]) => value);
  const text = (wanted.get("text") ?? "").trim().toLowerCase();
  return (entry) =>
    fields.every(([field, value]) => entry[field] === value || (value === IDLE && idle.has(entry[field]))) &&
    (!text || `${entry.id} ${entry.form} ${entry.note}`.toLowerCase().includes(text));
}

function render() {
  const wanted = state();
  const linked = entries.find((entry) => entry.key === wanted.get("result"));
  const listsLost = () => [wanted.get("status"), wanted.get("failure")].includes("lost");
  if (linked && !(matcher(wanted)(linked) && listsLost() === (linked.status === "lost"))) {
    const status = linked.status === "lost" ? "lost" : "";
    return go(address(Object.entries({ status, sort: wanted.get("sort"), result: linked.key })), true);
  }
  for (const field of [...FIELDS, "text"]) setControl(form.elements[field], wanted.get(field) ?? "");
  byId("sort").ariaPressed = String(wanted.has("sort"));
  byId("no-such").hidden = !wanted.has("result") || Boolean(linked);

  const matching = entries.filter(matcher(wanted));
  recountMatrix(matching);
  filterCards(matching);
  // A lost pass is no result of this run, so it is neither listed nor counted among them.
  chosen = matching.filter((entry) => (entry.status === "lost") === listsLost());
  if (wanted.has("sort")) chosen.sort(worstFirst);
  byId("count").textContent = listsLost() ? `${chosen.length} lost` : `${chosen.length} of ${total}`;
  byId("rows").replaceChildren();
  listed = 0;
  listMore(linked ? Math.max(PAGE, chosen.indexOf(linked) + 1) : PAGE);
  if (linked) reveal(byId("rows").rows[chosen.indexOf(linked)]);
  else if (wanted.has("result")) byId("no-such").scrollIntoView();
  else byId(location.hash.slice(1))?.scrollIntoView();
}

function setControl(control, value) {
  // A link may come from another run's page, and name what this one lacks.
  if (control.options && ![...control.options].some((option) => option.value === value)) {
    control.add(new Option(value, value));
  }
  if (control.value !== value) control.value = value;
}

function grouped(some, keyOf) {
  const groups = new Map();
  for (const entry of some) {
    const key = keyOf(entry);
    (groups.get(key) ?? groups.set(key, []).get(key)).push(entry);
  }
  return groups;
}

function recountMatrix(matching) {
  const cells = grouped(matching, (entry) => `${idle.has(entry.op) ? IDLE : entry.op}\n${entry.backend}`);
  for (const row of all("#matrix tbody tr")) {
    const op = row.dataset.op ?? IDLE;
    for (const cell of all("td[data-backend]", row)) {
      const { backend, dtype } = cell.dataset;
      const some = cells.get(`${op}\n${backend}`) ?? [];
      if (dtype) drawBar(cell, some.filter((entry) => entry.status === "pass" && entry.dtype === dtype));
      else recountCell(cell, some, op, backend);
    }
    row.hidden = !row.querySelector("a:not([hidden])");
  }
}

function recountCell(cell, some, op, backend) {
  const byStatus = grouped(some, (entry) => entry.status);
  for (const link of all("a", cell)) {
    const { status } = link.dataset;
    const count = byStatus.get(status)?.length ?? 0;
    const href = changed({ op, backend, status });
    Object.assign(link, { textContent: `${count} ${status}`, hidden: !count, href });
  }
  const standard = (byStatus.get("pass") ?? []).filter((entry) => entry.grade === "standard").length;
  for (const span of all("span", cell)) {
    Object.assign(span, { textContent: `(${standard} standard)`, hidden: !standard });
  }
  cell.classList.toggle("bad", some.some((entry) => ["new", "lost"].includes(entry.failure)));
}

function drawBar(cell, passes) {
  const used = passes.reduce((most, entry) => Math.max(most, entry.ratio ?? -1), -1);
  cell.classList.toggle("empty", used < 0);
  cell.querySelector("i").style.width = `${Math.min(100 * used, 100)}%`;
  cell.querySelector("span").textContent = used > 0 && used < 0.01 ? "<1%" : `${Math.round(100 * used)}%`;
}

function filterCards(matching) {
  const byCard = grouped(matching, (entry) => entry.finding);
  const isFiltered = matching.length < entries.length;
  cards.forEach(({ node, example, body }, index) => {
    const some = byCard.get(index) ?? [];
    node.hidden = !some.length;
    if (node.hidden) return;
    const shown = some.includes(example) ? example : some[0];
    const part = (name) => node.querySelector(`summary .${name}`);
    part("id").textContent = shown.id;
    part("where").textContent = [kernelOf(shown), shown.dtype, shown.check].join("  ");
    part("more").textContent = some.length > 1 ? `and ${some.length - 1} more like it` : "";
    node.querySelector(".detail").replaceWith(shown === example ? body : detailOf(shown));
    Object.assign(node.querySelector(".to-row"), { href: changed({ result: shown.key }), hidden: false });
  });
  for (const whole of all(".of-whole-run")) whole.hidden = isFiltered;
  for (const section of all(".findings")) section.hidden = !section.querySelector(".finding:not([hidden])");
}

function listMore(count = PAGE) {
  chosen.slice(listed, (listed += count)).forEach(list);
  byId("more").hidden = listed >= chosen.length;
}

const kernelOf = (entry) => (entry.form === "default" ? entry.backend : `${entry.backend} (${entry.form})`);

function list(entry) {
  const name = element("button", { type: "button", ariaExpanded: "false" }, entry.id);
  const badge = entry.failure && entry.failure !== "lost";
  const map = details[entry.detail]?.content.querySelector("svg")?.cloneNode(true);
  map?.setAttribute("preserveAspectRatio", "none");
  const cells = [
    [entry.status, entry.status, ...(badge ? [element("span", { className: `badge ${entry.failure}` }, entry.failure)] : [])],
    ["case", name],
    ["", kernelOf(entry)],
    ["", entry.dtype],
    ["", entry.check],
    ["", entry.grade],
    ["number", entry.unbounded || formatRatio(entry.ratio)],
    ["map", map ?? ""],
    ["note", entry.note],
  ];
  const row = element("tr", {}, ...cells.map(([className, ...inside]) => element("td", { className }, ...inside)));
  name.onclick = () => toggle(row, entry);
  byId("rows").append(row);
}

function formatRatio(ratio) {
  if (ratio === null) return "";
  return ratio && (ratio < 0.001 || ratio >= 10000) ? ratio.toExponential(1) : String(ratio);
}

function detailOf(entry) {
  if (entry.detail !== null) return details[entry.detail].content.firstElementChild.cloneNode(true);
  const more = entry.failure ? "The JSON report has the whole message." : "";
  const words = [element("pre", {}, entry.note), element("p", { className: "quiet" }, more)];
  return element("div", { className: "detail" }, element("div", { className: "words" }, ...words));
}

function toggle(row, entry) {
  const name = row.querySelector("button");
  const opens = name.ariaExpanded === "false";
  name.ariaExpanded = String(opens);
  if (!opens) {
    row.nextSibling.remove();
    return name.focus();
  }
  const close = element("button", { type: "button", className: "close", onclick: () => toggle(row) }, "Close");
  const link = element("a", { href: address([["result", entry.key]]) }, "Link to this result");
  const cell = element("td", { colSpan: row.cells.length }, detailOf(entry), element("p", { className: "actions" }, link, close));
  row.after(element("tr", { className: "opened" }, cell));
  row.onkeydown = row.nextSibling.onkeydown = (event) => {
    if (event.key === "Escape" && name.ariaExpanded === "true") toggle(row);
  };
}

function reveal(row) {
  const name = row.querySelector("button");
  name.click();
  row.classList.add("linked");
  row.scrollIntoView({ block: "center" });
  name.focus({ preventScroll: true });
}

async function copy(button) {
  const code = button.parentElement.querySelector("code");
  getSelection().selectAllChildren(code);
  // A page that is served over plain HTTP has no `navigator.clipboard`.
  const isCopied = await (navigator.clipboard?.writeText(code.textContent) ?? Promise.reject()).then(
    () => true,
    () => document.execCommand("copy"),
  );
  button.textContent = isCopied ? "Copied" : "Selected; press Ctrl-C";
  setTimeout(() => (button.textContent = "Copy"), 2000);
}

function go(to, inPlace = false) {
  history[inPlace ? "replaceState" : "pushState"](null, "", to);
  render();
}

for (const field of FIELDS) {
  const values = [...new Set(entries.map((entry) => entry[field]))].filter(Boolean).sort();
  for (const value of values) form.elements[field].add(new Option(value, value));
  form.elements[field].parentElement.hidden = !values.length;
}
form.oninput = ({ target }) => go(changed({ [target.name]: target.value }), target.name === "text" && state().has("text"));
form.onsubmit = (event) => event.preventDefault();
form.onreset = (event) => {
  event.preventDefault();
  go(address([["sort", state().get("sort")]]));
};
byId("more").onclick = () => listMore();
byId("sort").onclick = () => go(changed({ sort: state().has("sort") ? "" : "ratio" }));
document.onclick = (event) => {
  if (event.target.matches(".copy")) return copy(event.target);
  const link = event.target.closest('a[href^="#"]');
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  go(link.getAttribute("href"));
  if (link.matches("#matrix a, header a.badge")) form.scrollIntoView();
};
onhashchange = render;
document.body.classList.add("scripted");
form.hidden = byId("results").hidden = false;
render();
