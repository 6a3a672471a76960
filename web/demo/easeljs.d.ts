/// <reference types="easeljs" />

/** The site's build turns the EaselJS script into a module, whose default export is its namespace. */
declare module 'createjs' {
  export default createjs;
}
