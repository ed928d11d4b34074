// As much of the Popover API as menus and tips use, for Safari 16 and Firefox before 125.
// widgets.css shows the popovers that have `data-open`.

if (!HTMLElement.prototype.togglePopover) {
  document.documentElement.dataset.popoverFallback = "";
  const openPopovers = () => Array.from(document.querySelectorAll("[popover][data-open]"));

  HTMLElement.prototype.togglePopover = function (force) {
    const isOpen = this.toggleAttribute("data-open", force);
    this.dispatchEvent(Object.assign(new Event("toggle"), { newState: isOpen ? "open" : "closed" }));
    return isOpen;
  };
  HTMLElement.prototype.hidePopover = function () {
    this.togglePopover(false);
  };

  // This listener captures, so that it comes before the page's own.
  document.addEventListener(
    "click",
    (event) => {
      const button = event.target.closest("[popovertarget]");
      const chosen = button ? document.getElementById(button.getAttribute("popovertarget")) : null;
      for (const popover of openPopovers()) {
        if (popover !== chosen && !popover.contains(event.target)) popover.hidePopover();
      }
      if (!chosen) return;
      event.preventDefault();
      chosen.togglePopover(!chosen.hasAttribute("data-open"));
    },
    true,
  );
  document.addEventListener("keydown", (event) => {
    const innermost = openPopovers().pop();
    if (event.key !== "Escape" || !innermost) return;
    // A dialog around the popover stays open.
    event.preventDefault();
    innermost.hidePopover();
  });
}
