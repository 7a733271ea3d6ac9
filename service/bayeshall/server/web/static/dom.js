// Building elements. A string child always becomes text, never markup.

export const byId = (id) => document.getElementById(id);

/**
 * el("button", { class: "primary", onclick: save, disabled: busy }, "Save ", name)
 * Attributes and children that are null, undefined or false are left out; children may be nested arrays.
 */
export function el(tag, attributes, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

export function svg(tag, attributes, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** Replaces an element's children, taking them as `el` does. */
export function fill(element, ...children) {
  element.replaceChildren();
  return filled(element, null, children);
}

/** A notice of the kind "error", "warning", "success" or "info", which screen readers announce. */
export function notice(kind, ...children) {
  return el("div", { class: `notice ${kind}`, role: kind === "error" ? "alert" : "status" }, children);
}

export const smallButton = (label, onclick, kind = "") =>
  el("button", { type: "button", class: `small ${kind}`, onclick }, label);

export const withLabel = (label, control) => el("label", { class: "field" }, label, control);

/** `headings`, and each of `rows`, is a list of cells. */
export function tableOf(headings, rows, caption) {
  const line = (cells) => el("tr", {}, cells);
  return el("table", {}, caption, el("thead", {}, line(headings)), el("tbody", {}, rows.map(line)));
}

/** An element that it observes takes the focus if it overflows, or a keyboard could not scroll it. */
export const keyboardScrolling = new ResizeObserver((changes) => {
  for (const { target } of changes) {
    if (target.scrollWidth > target.clientWidth || target.scrollHeight > target.clientHeight) target.tabIndex = 0;
  }
});

/** Gives a function that has `draw` called before the next frame: once, however often it is asked. */
export function oncePerFrame(draw) {
  let frame;
  return () => {
    cancelAnimationFrame(frame);
    frame = requestAnimationFrame(draw);
  };
}

/** Rewrites each time under `root` in the viewer's time zone. */
export function inOwnZone(root) {
  for (const time of root.querySelectorAll("time")) {
    const clock = { hour: "2-digit", minute: "2-digit", second: "seconds" in time.dataset ? "2-digit" : undefined };
    const format = { day: "numeric", month: "short", year: "numeric", ...clock, timeZoneName: "short" };
    time.title = time.textContent;
    time.textContent = new Date(time.dateTime).toLocaleString("en-GB", format);
  }
}

/** Calls `handle` in place of sending the form, and gives the form. */
export function onSubmit(form, handle) {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    handle();
  });
  return form;
}

/** For a form that leads to another page. `leave()` gives false to stay; what it throws is shown in the form. */
export function leaveOnSubmit(form, leave) {
  const button = form.querySelector("button");
  addEventListener("pageshow", () => (button.ariaBusy = null));
  onSubmit(form, async () => {
    // A second click would store a network twice, or use up a single-use link.
    if (button.ariaBusy) return;
    button.ariaBusy = true;
    try {
      if ((await leave()) !== false) return;
    } catch (problem) {
      form.querySelector(".notice.error")?.remove();
      form.prepend(notice("error", problem.message));
    }
    button.ariaBusy = null;
  });
}

const present = (value) => value !== null && value !== undefined && value !== false;

function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes ?? {})) {
    if (name.startsWith("aria-") && typeof value === "boolean") element.setAttribute(name, value);
    else if (!present(value)) continue;
    else if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else element.setAttribute(name, value === true ? "" : value);
  }
  for (const child of children.flat(Infinity)) if (present(child)) element.append(child);
  return element;
}
