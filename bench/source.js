// The parts of Lensbench that prepare inputs and read results, loaded from their TypeScript. Nothing timed uses them.
import { join } from 'node:path'
import { runnerImport } from 'vite'
import { packageRoot } from '../bin/runtime/package.js'

const alias = { '@shared': join(packageRoot, 'src/shared'), '@resources': join(packageRoot, 'resources') }
const { module } = await runnerImport(join(packageRoot, 'bench/source-exports.ts'), { resolve: { alias } })

export const lensbench = /** @type {typeof import('./source-exports')} */ (module)
