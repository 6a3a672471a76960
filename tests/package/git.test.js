/** Installing from a git URL builds the package from its sources, through `prepare`. */
import { after, before, describe } from 'node:test';
import { pathToFileURL } from 'node:url';
import { Project } from './project.js';
import { testUsage } from './usage.js';

describe('installed from a git URL', () => {
  const [repository, project] = [new Project(), new Project()];
  before(async () => {
    await repository.commitSources();
    // npm builds once for each name, so the package's own name is left to the tarball's test.
    await project.install(`git+${pathToFileURL(repository.root)}`, ['matter-js']);
  });
  after(() => [repository, project].forEach((each) => each.remove()));

  testUsage(project, 'matter-js');
});
