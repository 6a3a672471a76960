// Where the junk test lets the two libraries differ. Each pattern matches a line `what was done: what is wrong`.

/** Matter.js never returns from these. */
export const ENDLESS = new RegExp(
  [
    /^Bodies\.polygon .*2/,
    /^Composites\.(stack|pyramid|softBody) .*[23]/,
    /^Composites\.mesh .*[12]/,
    /^Composites\.newtonsCradle .*2/,
    /^Render\.status .*[35]/,
    /^Vertices\.chamfer .*3/,
    /Iterations/,
  ]
    .map(({ source }) => `${source} = Infinity`)
    .join('|'),
);

/** docs/limits.md and docs/migrating.md tell users of these. */
export const DELIBERATE = [
  // ---- Clatter does what was meant, where Matter.js does not.
  // A frozen vector of a body is replaced by a copy. In Matter.js the body sticks, or never slows.
  /^body\.(position|positionPrev|velocity|force) = frozen: differs/,
  // Of a vector with one coordinate, that one counts and the other is kept.
  /^(body|wall|constraint|engine)\.\w+ = \{ x \}: does not keep/,
  // A time scale of 0 freezes a body, a static body that is released has a mass, and scaling adds no velocity.
  /^body\.timeScale = (0|null|false|''|\[\]): does not keep/,
  /^wall\.isStatic = .*: does not keep/,
  /^Body\.scale (.*, )?3(\.[xy])? = .*: (differs|does not keep)/,
  // What is missing takes its default, with no warning.
  /^constraint\.(pointB|length|stiffness|angularStiffness|angleB) = .*: says nothing/,
  /^engine\.timing(\.timeScale)? = .*: says nothing/,
  /^new (body|wall)\.type = (undefined|frozen): differs/,
  /^new engine\.timing.*: differs/,
  // An update with a delta that is no number is one usual step, as it was up to Matter.js 0.18.
  /^Engine\.update 1 = (null|text|NaN|-?Infinity|\{.*\}|function): (differs|does not keep)/,
  // Frozen options are copied, where Matter.js makes no constraint of them.
  /^Constraint\.create 0 = frozen: differs/,
  // It answers true or false, where Matter.js gives the last thing that it looked at.
  /^Plugin\.isPlugin .*: differs/,
  // It returns its points for an angle of 0 too.
  /^Vertices\.rotate (.*, )?1 = 0(, .*)?: differs: result.returned is \[object Object\]/,

  // ---- Clatter stays within what is stable.
  // Time does not run backwards, air does not reverse a velocity, and springs neither push away nor overshoot.
  /^(new )?(body|engine\.timing)\.(timeScale|deltaTime) = (-2|-?Infinity): differs/,
  /^Body\.update 1 = (-2|0|null|false|''|\[\]): differs/,
  /^(new )?body\.frictionAir = '2': differs/,
  /^(new )?constraint\.(stiffness|damping) = ('2'|-2|Infinity): (differs|does not keep)/,
  /^engine\.constraintIterations = (undefined|text|NaN|-Infinity|-2|\{.*\}|function): differs/,
  // Springs feel the same at any rate of time.
  /^engine\.timing\.timeScale = '2': differs/,
  // A stiffness that counts as 1, or more, makes a rigid rod.
  /^(new constraint\.|Constraint\.create 0\.)stiffness = .*: differs/,

  // ---- These fields have no effect.
  /^(body|wall)\.(position|constraint)Impulse = .*: says nothing/,

  // ---- Matter's answer is an accident of the order in which it compares NaN, or of how it walks a string.
  /^Vertices\.hull .*: differs: the keys/,
  /^Vertices\.chamfer .*: differs: the keys/,
  /^Vertices\.area .*Infinity.*: differs: result.returned is NaN/,
  /^(Vertices\.fromPath 0|Plugin\.dependencies (.*, )?0\.uses) = (text|'2').*: differs/,
  /^Detector\.collisions .*0\.collisions = .*: differs/,
  /^Common\.topologicalSort .* = (text|'2').*: differs/,

  // ---- Reports that stay.
  // Each body and constraint that gets a bad option says so.
  /^Composites\.softBody .*: warns again/,
  // A chassis with no width is a placeholder, which does not fall.
  /^Composites\.car (.*, )?2 = 0.*: differs/,
  // The objects that run a simulation cannot work when frozen, in Matter.js either.
  /^(Runner|Render|Mouse|MouseConstraint|Detector|Grid|Pairs?|Plugin)\.\w+ .*= frozen.*: throws/,
  // The passes of a frame check nothing, and throw where Matter's do.
  /^Render\.(bod\w+|vertexNumbers|collisions|separations|mousePosition|constraints|stats|performance|status) .*: throws by accident/,
  // Clatter and its plugins keep these lists.
  /^Plugin\.(use|isUsed) .*0\.use[sd] = .*: throws/,
  /^Plugin\.dependencies (.*, )?1 = .*: throws/,
];
