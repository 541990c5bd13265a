// The view model of src/ui/model, as it arrives in JSON.

/** A `UiAction`. The page hands most of them back as they came. */
export type Action = { do: string; with?: unknown };
export type Send = (action: Action) => void;

export interface Button {
  label: string;
  icon: string | null;
  hint: string;
  primary: boolean;
  pressed: boolean | null;
  enabled: boolean;
  action: Action;
}

export interface Choice {
  label: string;
  options: Button[];
}

export interface Slider {
  label: string;
  dial: string;
  value: number;
  range: [number, number];
  step: number;
  reading: string;
}

export interface Row {
  label: string;
  detail: string;
  note: string;
  chosen: boolean;
  action: Action | null;
}

export type Block =
  | { kind: "heading" | "text" | "note" | "warning"; with: string }
  | { kind: "status"; with: { text: string; good: boolean } }
  | { kind: "rule" }
  | { kind: "facts"; with: [string, string][] }
  | { kind: "image"; with: { file: string; alt: string } }
  | { kind: "links"; with: { label: string; address: string }[] }
  | { kind: "buttons"; with: Button[] }
  | { kind: "toggle"; with: Button }
  | { kind: "slider"; with: Slider }
  | { kind: "choice" | "chips"; with: Choice }
  | { kind: "list"; with: Row[] }
  | { kind: "row"; with: Block[] };

export interface Panel {
  title: string;
  subtitle: string;
  close: Action;
  blocks: Block[];
  footer: Block[];
}

export interface Prompt {
  text: string;
  buttons: Button[];
  close: Action;
}

export interface Search {
  query: string;
  placeholder: string;
  hint: string;
  focused: boolean;
  focusCount: number;
  open: boolean;
  heading: string | null;
  results: { name: string; detail: string; distance: string }[];
  chosen: number;
  buttons: Button[];
  note: string | null;
}

export interface Directions {
  ends: { label: string; name: string; action: Action }[];
  swap: Button;
  remaining: string | null;
  note: string;
  warnings: string[];
  walk: Button | null;
  copyLink: Button | null;
  leading: boolean;
  steps: { text: string; distance: string; state: "done" | "present" | "ahead" }[];
}

export interface Tour {
  stopped: boolean;
  title: string;
  text: string;
  photo: string | null;
  panorama: Button | null;
  progress: number;
  stops: number[];
  position: string;
  controls: Button[];
  leave: Button;
  tours: Choice | null;
}

export interface Panorama {
  file: string;
  name: string;
  heading: number;
  pitch: number;
  fieldOfView: number;
  cylinder: number | null;
  controls: Button[];
  close: Button;
}

export interface Sound {
  id: string;
  file: string;
  volume: number;
  repeats: boolean;
  paused: boolean;
  awaited: boolean;
}

export interface View {
  sounds: Sound[];
  title: string;
  page: {
    language: string;
    direction: string;
    name: string;
    textSize: number;
    picture: string;
    words: Record<string, string>;
    announcement: string;
  };
  bar: { modes: Button[]; tools: Button[]; shortcuts: Button[]; menu: Button | null; edits: Button[] };
  panel: Panel | null;
  awaitsKey: boolean;
  failure: string | null;
  news: string | null;
  welcome: Prompt | null;
  stick: boolean;
  panorama: Panorama | null;
  panoramaOffer: Button | null;
  search: Search;
  stepFree: { controls: Block[] };
  categories: Choice | null;
  nearby: Panel | null;
  card: Panel | null;
  directions: Directions | null;
  tour: Tour | null;
  resume: Prompt | null;
  suggestions: Prompt | null;
}

/** What every part of the face is given. */
export interface Context {
  send: Send;
  words: Record<string, string>;
  /** The names of the sheets that are folded away. */
  folded: Set<string>;
  redraw: () => void;
}

/** The running game, as src/web has it. */
export interface Game {
  put(name: string, bytes: Uint8Array): void;
  wake(): void;
}
