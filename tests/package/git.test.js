/** Installing from a git URL builds the package from its sources, through `prepare`. */
import { after, before, describe } from 'node:test';
import { pathToFileURL } from 'node:url';
import { Project } from './project.js';
import { testUsage } from './usage.js';

describe('installed from a git URL', () => {
  const [repository, project] = [new Project(), new Project()];
  before(async () => {
    await repository.commitSources();
    await project.install(`git+${pathToFileURL(repository.root)}`);
  });
  after(() => [repository, project].forEach((each) => each.remove()));

  testUsage(project, 'clatter');
  testUsage(project, 'matter-js');
});
