// A double click counts once. Its first half may have closed a dialog or ended a turn, so that the second would land
// on something that the user never saw.

const NEAR_PIXELS = 12;
const DOUBLE_TAP_MS = 350;
/** Where clicking twice means twice, or selects text. */
const REPEATABLE = "[data-repeat], input, textarea, select, label, summary";

/** @type {MouseEvent | undefined} */
let last;
let byTouch = false;

/** @param {MouseEvent} event */
const repeatableAt = ({ target }) => (target instanceof Element ? target.closest(REPEATABLE) : null);

/** @param {MouseEvent} event */
function dropSecondClick(event) {
  // A key press clicks too, with no count.
  if (event.detail === 0) return;
  const first = last;
  last = event;
  if (!first || Math.hypot(event.clientX - first.clientX, event.clientY - first.clientY) > NEAR_PIXELS) return;
  // Safari does not count taps.
  const isSecond = event.detail > 1 || (byTouch && event.timeStamp - first.timeStamp < DOUBLE_TAP_MS);
  const target = repeatableAt(event);
  if (!isSecond || (target && target === repeatableAt(first))) return;
  event.preventDefault();
  event.stopPropagation();
}

document.addEventListener("pointerdown", (event) => (byTouch = event.pointerType === "touch"), true);
document.addEventListener("click", dropSecondClick, true);
