// A question's picture, sound or video. A video is fetched frame by frame, and has no sound here.

import { h } from "./draw.js";
import { deskTime } from "./link.js";

const FRAMES_AHEAD = 8;
const RETRY_MS = 300;
const BARS = 40;

let onAir = null;
const frames = new Map();
let running = false;

/** The element that holds it. `access` is the view, with the token where that needs one. */
export function screen(shot, access) {
  const { media } = shot.captions;
  if (!media) return null;
  if (!onAir || onAir.media.id !== media.id) forgetAllBut(() => false);
  onAir = { media, access, clip: shot.picture.clip };
  if (!running) requestAnimationFrame(run);
  running = true;
  if (media.kind !== "sound") return h("media plate", { key: media.id });
  const heights = Array.from({ length: BARS }, (_, bar) =>
    0.08 + 0.92 * Math.sin((Math.PI * (bar + 1)) / (BARS + 1)) * (0.62 + 0.38 * Math.sin(bar * 1.9)));
  return h("media plate sound", { key: media.id }, h("speaker"), h("wave", heights.map((share) => h("bar", { style: { "--share": share } }))));
}

function run() {
  const holder = document.querySelector(".media");
  running = Boolean(holder);
  if (!holder) return forgetAllBut(() => false);
  requestAnimationFrame(run);
  const { media, clip } = onAir;
  const stop = media.end === null ? media.seconds : media.end;
  const length = stop - media.start;
  const left = !clip ? length : clip.ends_at === null ? clip.left : Math.min(clip.left, Math.max(0, clip.ends_at - deskTime()));
  if (media.kind === "sound") {
    holder.querySelectorAll(".bar").forEach((bar, at) => bar.classList.toggle("played", at < BARS * (1 - left / length)));
    return;
  }
  const frameAt = (seconds) => Math.floor(Math.max(media.start, stop - Math.max(seconds, 0.001)) * media.rate + 1e-6);
  const due = frameAt(left);
  const last = Math.min(due + FRAMES_AHEAD, frameAt(0));
  const waiting = [...frames.values()].filter((frame) => !frame.image).length;
  for (let number = due, room = FRAMES_AHEAD - waiting; number <= last && room > 0; number++) {
    if (!frames.has(number) && room--) load(number);
  }
  // On a slow network, the latest that has come.
  const shown = Math.max(-1, ...[...frames.keys()].filter((number) => number <= due && frames.get(number).image));
  if (shown >= 0) paint(holder, shown);
  forgetAllBut((number) => number >= shown && number <= last);
}

function load(number) {
  const { media, access: { view, token } } = onAir;
  const frame = {};
  frames.set(number, frame);
  fetch(`/media/${media.id}/${number}?view=${view}`, token ? { headers: { Authorization: "Bearer " + token } } : {})
    .then((reply) => (reply.ok ? reply.blob() : Promise.reject()))
    .then((blob) => createImageBitmap(blob))
    .then((image) => (frame.image = image), () => setTimeout(() => frames.get(number) === frame && frames.delete(number), RETRY_MS));
}

function paint(holder, number) {
  const canvas = holder.querySelector("canvas") || holder.appendChild(document.createElement("canvas"));
  if (canvas.dataset.frame === String(number)) return;
  const { image } = frames.get(number);
  if (canvas.width !== image.width || canvas.height !== image.height) [canvas.width, canvas.height] = [image.width, image.height];
  canvas.getContext("2d").drawImage(image, 0, 0);
  canvas.dataset.frame = number;
}

function forgetAllBut(kept) {
  for (const [number, { image }] of frames) {
    if (kept(number)) continue;
    if (image) image.close();
    frames.delete(number);
  }
}
