// Every page with inputs gets these lines. A slider shows its value in the <output> of its label.
const sliders = [...document.querySelectorAll('input')].filter(({ type }) => type === 'range');
for (const slider of sliders) {
  const show = () => slider.parentElement?.querySelector('output')?.replaceChildren(slider.value);
  slider.addEventListener('input', show);
  show();
}

// Figures that change in every frame are not for a screen reader to read out.
for (const output of document.querySelectorAll('output')) output.ariaLive = 'off';

// After a click with the mouse, Space and the arrows are meant for the example, not for what was clicked.
addEventListener('click', ({ detail }) => {
  if (!detail) return;
  setTimeout(() => {
    const focused = document.activeElement;
    if (focused instanceof HTMLElement && !focused.matches('[type=range]')) focused.blur();
  });
});
