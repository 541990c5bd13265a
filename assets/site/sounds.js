// Plays the recordings that the view model lists.

/** @import { Send, Sound } from "./model" */

/**
 * Returns the function that makes what is heard match a list.
 * @param {Send} send
 */
export function createSounds(send) {
  /** @type {Map<string, HTMLAudioElement>} */
  const players = new Map();
  /** @type {Sound[]} */
  let listed = [];
  let wasNarrating = false;

  function report() {
    const isPlaying = (/** @type {HTMLAudioElement | undefined} */ own) => !!own && !own.paused && !own.error;
    const isNarrating = listed.some((sound) => sound.awaited && isPlaying(players.get(sound.id)));
    if (isNarrating !== wasNarrating) send({ do: "narrating", with: (wasNarrating = isNarrating) });
  }

  /** @param {Sound} sound */
  function open({ id, file, volume, repeats }) {
    const player = Object.assign(document.body.appendChild(new Audio(file)), { volume, loop: repeats });
    for (const event of ["play", "pause", "error"]) player.addEventListener(event, report);
    players.set(id, player);
    return player;
  }

  /** @param {Sound[]} sounds */
  function play(sounds) {
    listed = sounds;
    for (const [id, player] of players) {
      if (sounds.some((sound) => sound.id === id)) continue;
      // A player that leaves the page falls silent.
      player.remove();
      players.delete(id);
    }
    for (const sound of sounds) {
      const player = players.get(sound.id) ?? open(sound);
      if (sound.paused) player.pause();
      // A browser refuses until the visitor has pressed something, and so this is tried again with each view.
      else if (player.paused && !player.ended) player.play().catch(report);
    }
    report();
  }
  return play;
}
