// Keeps a page up to date, and sends its moves without reloading. Every form works without it.
const PARTS = "#top, .first > [id], #table, .last > [id]";
const table = document.querySelector("meta[name=table]")?.dataset;
const address = document.querySelector("meta[name=table]")?.content;
const drawn = new Map([...document.querySelectorAll(PARTS)].map(part => [part.id, part.outerHTML]));
let newestTag = table?.tag, events, noticeTimer, queue = Promise.resolve();

// Requests go one at a time, so an older page never replaces a newer one.
const inTurn = work => queue = queue.then(work).catch(() => say("The table cannot be reached."));
const pageIn = async answer => new DOMParser().parseFromString(await answer.text(), "text/html");
const nameOf = one => one.id || `${one.name} ${one.value} ${one.textContent.replace(/\d+/g, "")}`;
const titleOf = fold => fold.firstElementChild.textContent.replace(/: \d+$/, "");

function say(words, kind = "refusal") {
  const line = Object.assign(document.createElement("p"), { textContent: words, className: kind });
  document.getElementById("notice").replaceChildren(line);
  clearTimeout(noticeTimer);
  if (kind === "done") noticeTimer = setTimeout(() => line.remove(), 6000);
}

// Replaces the parts that have changed, keeping what is unfolded, typed, chosen and focused.
function show(page) {
  for (const part of page.querySelectorAll(PARTS)) {
    const old = document.getElementById(part.id);
    if (!old || drawn.get(part.id) === part.outerHTML) continue;
    drawn.set(part.id, part.outerHTML);
    const all = (holder, css) => [...holder.querySelectorAll(css)];
    const unfolded = new Map(all(old, "details").filter(() => !old.hidden).map(f => [titleOf(f), f.open]));
    const focused = old.contains(document.activeElement) && document.activeElement;
    const focusedName = focused && nameOf(focused);
    old.replaceWith(part);
    all(part, "details").forEach(fold => fold.open = unfolded.get(titleOf(fold)) ?? fold.open);
    for (const field of all(old, "input:not([type=hidden]), textarea:not([readonly])")) {
      const twin = all(part, "input, textarea").find(one => nameOf(one) === nameOf(field));
      twin?.replaceWith(field);
    }
    for (const picker of all(old, "select[aria-label]")) {
      if (picker.selectedIndex < 1 || picker.selectedOptions[0].defaultSelected) continue;
      const twin = all(part, "select").find(one => one.ariaLabel === picker.ariaLabel);
      if ([...twin?.options ?? []].some(one => one.value === picker.value)) twin.value = picker.value;
    }
    const controls = all(part, "button, input, select, textarea, summary, a");
    if (focused) controls.find(one => nameOf(one) === focusedName)?.focus({ preventScroll: true });
  }
  document.title = page.title;
  Object.assign(table, page.querySelector("meta[name=table]").dataset);
  showCopyButtons();
}

async function refresh() {
  if (newestTag === table.tag) return;
  const answer = await fetch(address, { headers: { "X-Live": table.since } });
  if (answer.status === 403) location.reload();
  else if (answer.ok) show(await pageIn(answer));
  else if (answer.status === 429) setTimeout(() => inTurn(refresh), 2000);
}

// A hidden page gives up its connection, as a browser allows only a few to one site.
function listen() {
  events?.close();
  if (document.hidden) return;
  events = new EventSource(`${address}/events`);
  events.onmessage = event => { newestTag = event.data; inTurn(refresh); };
  events.onerror = () => { if (events.readyState === EventSource.CLOSED) setTimeout(listen, 5000); };
}

async function send(form, body) {
  const answer = await fetch(form.action, { method: "POST", body });
  const page = await pageIn(answer);
  if (page.querySelector("meta[name=table]")) {
    if (answer.ok) form.reset();
    show(page);
  } else if (page.querySelector("main form")) {
    // It asks a question, which needs the whole page.
    events.close();
    document.body.replaceWith(page.body);
    return;
  }
  const notice = page.querySelector("#notice p, #fault");
  if (notice) say(notice.textContent, answer.ok ? "done" : "refusal");
}

document.addEventListener("submit", event => {
  const form = event.target;
  if (!table || !("move" in form.dataset) || event.submitter?.name === "preview") return;
  event.preventDefault();
  if (document.body.ariaBusy) return;
  document.body.ariaBusy = "true";
  const body = new URLSearchParams(new FormData(form, event.submitter));
  inTurn(() => send(form, body).finally(() => document.body.ariaBusy = null));
});

document.addEventListener("click", async event => {
  if (event.target.matches("#notice p")) event.target.remove();
  if (!event.target.matches("[data-copy]")) return;
  const box = event.target.previousElementSibling;
  box.select();
  // The newer way is offered only over TLS and on this machine.
  await (navigator.clipboard?.writeText(box.value) ?? document.execCommand("copy"));
  event.target.textContent = "Copied";
});

function showCopyButtons() {
  document.querySelectorAll("[data-copy]").forEach(button => button.hidden = false);
}

showCopyButtons();
if (table) {
  const done = document.querySelector("#notice .done");
  if (done) say(done.textContent, "done");
  document.addEventListener("visibilitychange", listen);
  listen();
}
