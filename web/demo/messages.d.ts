/** What the shell and the probe in an example's frame tell each other. */

export type Views = Record<'contacts' | 'bounds' | 'velocities' | 'sleep', boolean>;

/** The shell's switches. */
export interface Switches {
  paused: boolean;
  slow: boolean;
  views: Views;
}

/** The values of an example's inputs, by name. */
export type Settings = Record<string, string | boolean>;

/** What the probe is given before the example starts. */
export interface Start {
  switches: Switches;
  settings: Settings;
  /** Of the view in world px, for an example that has no Render to ask. */
  size: readonly [number, number];
  /** The height, in CSS px, that the view may take on a narrow screen and still be seen whole. */
  tallest: number;
  /** The address of the site's font. */
  font: string;
}

/** The engine that the example gave to `Runner.run`. Times are in ms. */
export interface WorldFigures {
  time: number;
  /** The latest time to which a rewind can return. */
  end: number;
  gravity: number;
  dynamicBodies: number;
  stepTime: number;
}

export interface Problem {
  message: string;
  /** Of the example's page, from 1; 0 when it is unknown. */
  line: number;
  isError: boolean;
}

export type Command =
  | { type: 'switches'; switches: Switches }
  | { type: 'step' }
  | { type: 'seek'; time: number }
  | { type: 'gravity'; value: number }
  | { type: 'save' }
  | { type: 'file'; file: File }
  | { type: 'key'; event: 'keydown' | 'keyup'; key: string; repeat: boolean };

export type Report =
  | { type: 'started' }
  | { type: 'state'; world: WorldFigures | null; height: number; settings: Settings }
  | { type: 'key'; key: string }
  | { type: 'problem'; problem: Problem }
  | { type: 'saved'; text: string; drawsItself: boolean };
