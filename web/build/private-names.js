/**
 * Properties that only the library's own records have. The script build shortens them, so none may be read from an
 * object of the program's or the browser's, or be reached through a string.
 */
const NAMES = `active address announce announcePairs arrivals asleep blend blended bodiesChanged broken bytes cachedTurn
  cells centreX centreY change circles core counted crowd destroy distinct editCount edits ended errors f64 findAlong
  forced forces gather heap holder i32 indexes inertiaPerMass integers isAsleep isBusy isCurrent isHeard isNew
  isOfProbe isStill isWatched jointSheet hint serial knownAxes knownHull lastEvents layout ledger listAt lists localX localY
  lookup mark maxX maxY minX minY mirror moveOut needsFullLook normalX normalY numbers oneWayX oneWayY orient otherX
  otherY ownCount owned pairLists pairTable positions props reach record refreshViews refs registry relayout report rest
  restorers revision scans scratch scratchAddress scratchLength seat shown shownSpin showsFilter sleepChanged slot solid
  spin startPairs started state tie touching turning twin twinOf twins u8 vacate velocities versions
  views vx vy wakes wasHeard watch watched watchesPairs worlds filters bodyIndex shapeIndex tagOf extrasAt motionsAt isSpent
  implicit print nested joints page marks row sides spinUnseen forgetCircle listings nextChange
  link indices breakJoints reserve enlarge note doubt  impulses handle turns outline items`;

export const privateNames = NAMES.split(/\s+/);
