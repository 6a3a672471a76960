/** The shipped declarations against the library as it runs, and against @types/matter-js. */
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { describe, it } from 'node:test';
import Original from 'matter-js';
import ts from 'typescript';
import Matter from '../../dist/clatter.mjs';
import { projectRoot } from '../browser/harness.js';

const files = ['dist/clatter.d.mts', 'node_modules/@types/matter-js/index.d.ts'].map((name) => join(projectRoot, name));
const program = ts.createProgram(files, { strict: true, types: [], module: ts.ModuleKind.Preserve });
const checker = program.getTypeChecker();
const resolve = (symbol) => (symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol);
const [ours, theirs] = files.map((file) => {
  const symbols = checker.getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(file)));
  return new Map(symbols.filter(({ name }) => name !== 'default').map((symbol) => [symbol.name, resolve(symbol)]));
});

const isPublic = (name) => !name.startsWith('_') && name !== 'prototype';
const membersOf = (type) => type.getProperties().filter(({ name }) => isPublic(name));
const valueOf = (symbol) => checker.getTypeOfSymbol(symbol);
const fieldsOf = (symbol) => membersOf(checker.getDeclaredTypeOfSymbol(symbol));
const modules = Object.keys(Matter).filter((name) => /^[A-Z]/.test(name));

describe('declarations and the running library', () => {
  it('have the same exports', () => {
    const values = [...ours.values()].filter(({ flags }) => flags & ts.SymbolFlags.Value);
    assert.deepEqual(values.map(({ name }) => name).sort(), Object.keys(Matter).sort());
  });

  it('have the same functions in every module, with room for every parameter', () => {
    const faults = [];
    for (const module of modules) {
      const declared = new Map(membersOf(valueOf(ours.get(module))).map((member) => [member.name, valueOf(member)]));
      for (const name of declared.keys())
        if (!(name in Matter[module])) faults.push(`${module}.${name} does not exist`);
      for (const [name, value] of Object.entries(Matter[module])) {
        if (!isPublic(name) || typeof value !== 'function') continue;
        const hasRoom = (signature) =>
          ts.hasRestParameter(signature.declaration) || signature.parameters.length >= value.length;
        if (!declared.get(name)?.getCallSignatures().some(hasRoom))
          faults.push(`${module}.${name} is not declared in full`);
      }
    }
    assert.deepEqual(faults, []);
  });

  it('agree on the fields that objects are sure to have', () => {
    const { Bodies, Composite, Constraint, Engine, Events, Joint, Query, Runner } = Matter;
    const [bodyA, bodyB] = [Bodies.rectangle(0, 0, 20, 20), Bodies.circle(15, 0, 10)];
    const engine = Engine.create();
    const samples = {
      Body: bodyA,
      Composite: Composite.create(),
      Constraint: Constraint.create({ bodyA, bodyB }),
      Joint: Joint.hinge({ bodyA, bodyB, point: { x: 0, y: 0 } }),
      Engine: engine,
      Runner: Runner.create(),
      Hit: Query.raycast([bodyA], { x: -50, y: 0 }, { x: 50, y: 0 }),
      Gap: Query.distance(bodyA, bodyB),
    };
    Events.on(engine, 'collisionStart', ({ pairs: [pair] }) => {
      Object.assign(samples, { Pair: pair, Collision: pair.collision, Contact: pair.contacts[0] });
    });
    Composite.add(engine.world, [bodyA, bodyB]);
    Engine.update(engine);
    assert.ok(samples.Pair);
    Object.assign(samples, { Pairs: engine.pairs, Detector: engine.detector, Poses: Engine.poses(engine) });

    const isSure = (field) =>
      !(field.flags & ts.SymbolFlags.Optional) && !field.getJsDocTags().some(({ name }) => name === 'deprecated');
    const missing = Object.entries(samples).flatMap(([type, sample]) =>
      fieldsOf(ours.get(type))
        .filter((field) => isSure(field) && !(field.name in sample))
        .map(({ name }) => `${type}.${name}`),
    );
    assert.deepEqual(missing, []);
  });
});

describe('declarations and @types/matter-js', () => {
  /** Lists the members of theirs that ours lack, or that `fits` turns down. */
  function misfits(listMembers, fits) {
    return [...theirs].flatMap(([name, symbol]) => {
      const own = new Map(listMembers(ours.get(name)).map((member) => [member.name, member]));
      return listMembers(symbol)
        .filter((member) => !own.has(member.name) || !fits(valueOf(own.get(member.name)), valueOf(member), name))
        .map((member) => `${name}.${member.name}`);
    });
  }

  it('have every name', () =>
    assert.deepEqual(
      [...theirs.keys()].filter((name) => !ours.has(name)),
      [],
    ));

  it('have every field, with a type that can stand in for theirs', () => {
    const listFields = (symbol) => (symbol.flags & ts.SymbolFlags.Type ? fieldsOf(symbol) : []);
    // Options are only ever passed in, so ours may take more.
    const fits = (own, their, name) =>
      /Definition$|Options$/.test(name) ||
      (own.isTypeParameter() && their.isTypeParameter()) ||
      checker.isTypeAssignableTo(own, their);
    assert.deepEqual(misfits(listFields, fits), []);
  });

  it('have every function, needing no more arguments and giving a result that can stand in for theirs', () => {
    // Their World inherits the functions of Composite, most of which Matter.js's World does not have.
    const exists = (symbol) => (member) => symbol.name !== 'World' || member.name in Original.World;
    const listFunctions = (symbol) =>
      symbol.flags & ts.SymbolFlags.Value ? membersOf(valueOf(symbol)).filter(exists(symbol)) : [];
    const takesAsMany = (own, their) =>
      ts.hasRestParameter(own.declaration) || own.parameters.length >= their.parameters.length;
    const gives = (own, their) => {
      const result = their.getReturnType();
      const isGeneric = own.typeParameters || their.typeParameters;
      return isGeneric || result.flags & ts.TypeFlags.Void || checker.isTypeAssignableTo(own.getReturnType(), result);
    };
    const fits = (ownType, theirType) =>
      theirType
        .getCallSignatures()
        .every((their) =>
          ownType
            .getCallSignatures()
            .some(
              (own) => own.minArgumentCount <= their.minArgumentCount && takesAsMany(own, their) && gives(own, their),
            ),
        );
    assert.deepEqual(misfits(listFunctions, fits), []);
  });
});
