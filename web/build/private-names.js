/**
 * Properties that only the library's own records have. The script build shortens them, so none may be read from an
 * object of the program's or the browser's, or be reached through a string.
 */
const NAMES = `active address announce announcePairs arrivals asleep blend blended bodiesChanged bodyIndex breakJoints
  broken bytes cachedTurn cells centreX centreY change circles command core counted crowd curve def destroy distinct
  doubt editCount edits ended enlarge errors extrasAt f64 filters findAlong forced forces forgetCircle gather good
  handle heap hint holder i32 implicit impulses indexes indices inertiaPerMass integers isAsleep isBusy isCurrent
  isHeard isNew isOfProbe isSpent isStill isWatched items joints jointSheet knownAxes knownHull lastEvents layout
  ledger link listAt listings lists localX localY lookup mark marks maxX maxY minX minY mirror motionsAt moveOut
  needsFullLook nested nextChange normalX normalY note numbers oneWayX oneWayY orient otherX otherY outline ownCount
  owned page pairLists pairTable positions print props reach record refreshViews refs registry relayout report reserve
  rest restorers revision row scans scratch scratchAddress scratchLength seat serial shapeIndex shown shownSpin
  showsFilter sides sleepChanged slot solid spin spinUnseen started startPairs state tagOf tie touching turning turns
  twin twinOf twins u8 vacate velocities versions views vx vy wakes wasHeard watch watched watchesPairs worlds`;

export const privateNames = NAMES.split(/\s+/);
