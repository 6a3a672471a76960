/// <reference types="easeljs" />

/** EaselJS is a script that defines `createjs`. An example imports that name, and its page gets the script. */
declare module 'createjs' {
  export default createjs;
}
