// A simple player who works the Hanabi table by mouse, knowing only what the page shows.

export const SUITS = ["red", "yellow", "green", "blue", "purple"];

export const place = (page, name) => page.locator(`[data-place="${name}"]`);

/** A hand's cards that fit their stacks and have not been clued. */
export async function playableCards(page, hand = "theirs") {
  const labels = (selector) => page.locator(selector).evaluateAll((all) => all.map((node) => node.ariaLabel));
  const stacks = (await labels(".stacks > div")).map((label) => Number(label.at(-1)));
  const cards = (await labels(`[data-place^="${hand}"]:enabled`)).reverse().map((label, slot) => {
    const [, name, rank] = label.match(/: (\w+) (\d)/);
    return { slot, name, suit: SUITS.indexOf(name), rank: Number(rank), clued: !label.includes("not clued") };
  });
  return cards.filter(({ suit, rank, clued }) => stacks[suit] + 1 === rank && !clued);
}

/** Picks a card and clicks a button for it. Returns false if that move is not allowed. */
export async function tryMove(page, card, label) {
  await card.click();
  const button = page.locator(".controls button", { hasText: label });
  if (await button.isDisabled()) return false;
  await button.click();
  await page.locator(".controls button").first().waitFor({ state: "detached" });
  return true;
}

/** Waits for the person's turn. Returns false if the game ends instead. */
export async function myTurn(page) {
  const words = page.locator(".controls p", { hasText: /^Your turn|of 25/ });
  return (await words.textContent()).startsWith("Your turn");
}

export async function takeTurn(page) {
  const touched = page.locator(".yours .held.touched").first();
  const isSave = (await page.locator(".yours .tag.clue", { hasText: "5" }).count()) > 0;
  if (!isSave && (await touched.count())) return tryMove(page, touched, "Play");
  const [card] = await playableCards(page);
  if (card && (await tryMove(page, place(page, `theirs ${card.slot}`), `Clue ${card.name}`))) return true;
  return (await tryMove(page, place(page, "yours 0"), "Discard")) || tryMove(page, place(page, "theirs 0"), /Clue \d/);
}
