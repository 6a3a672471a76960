/** The card that ends a game. */

/** @typedef {{ verdict: string, detail: string, action: string, stars?: number }} Outcome Stars are out of three. */

/**
 * Adds the card to the view. Its button, or Space, calls `again`.
 * @param {() => void} again
 * @returns {(outcome: Outcome | null) => void} Shows the card, or hides it.
 */
export function createCard(again) {
  const markup = `<fieldset name="card" class="card" hidden>
    <output name="stars"></output><output name="verdict"></output><output name="detail"></output>
    <button type="button" name="again"></button></fieldset>`;
  document.querySelector('main')?.insertAdjacentHTML('beforeend', markup);
  const { card, stars, verdict, detail, again: button } = document.forms[0];
  button.onclick = again;
  addEventListener('keydown', (event) => {
    if (event.key !== ' ' || event.repeat || card.hidden || event.target instanceof HTMLButtonElement) return;
    event.preventDefault();
    again();
  });

  let shown = 'null';
  return (outcome) => {
    if (JSON.stringify(outcome) === shown) return;
    shown = JSON.stringify(outcome);
    card.hidden = !outcome;
    if (!outcome) return;
    stars.value = outcome.stars === undefined ? '' : '★'.repeat(outcome.stars).padEnd(3, '☆');
    verdict.value = outcome.verdict;
    detail.value = outcome.detail;
    button.textContent = outcome.action;
  };
}
