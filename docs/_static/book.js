// A page opened from disk may not read other pages, so its search results have no excerpts.
DOCUMENTATION_OPTIONS.SHOW_SEARCH_SUMMARY = location.protocol !== "file:";

// Whatever can scroll sideways on a narrow screen must be within reach of the keyboard.
for (const box of document.querySelectorAll("article :is(pre, div.math)")) box.tabIndex = 0;

// MathJax never breaks a line, so a formula too wide for its paragraph gets a line that scrolls.
const paragraphs = new ResizeObserver((entries) => {
  requestAnimationFrame(() => {
    for (const { target } of entries) {
      for (const formula of target.querySelectorAll("span.math:has(mjx-math)")) {
        const width = formula.querySelector("mjx-math").offsetWidth;
        if (formula.classList.toggle("too-wide", width > target.clientWidth)) formula.tabIndex = 0;
      }
    }
  });
});
addEventListener("load", async () => {
  await window.MathJax?.startup?.promise;
  for (const text of document.querySelectorAll("article p:has(span.math)")) paragraphs.observe(text);
});
