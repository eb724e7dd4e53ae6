// Run a development tool with what it needs: a current build, Electron, and a display.
import { dirname, join } from 'node:path'
import { buildIfStale } from '../bin/runtime/build.js'
import { runChild } from '../bin/runtime/child.js'
import { withDisplay } from '../bin/runtime/display.js'
import { findElectron } from '../bin/runtime/electron.js'
import { dependencyCommand } from '../bin/runtime/package.js'

const [tool = '', ...args] = process.argv.slice(2)
const command = [dependencyCommand(tool), ...args]
const electron = findElectron()
buildIfStale()

if (tool === 'vitest') {
  // Electron's Node has the allocator that the app really has, and its SwiftShader gives WebGPU without a GPU.
  const softwareAdapter = join(dirname(electron), 'vk_swiftshader_icd.json')
  process.exitCode = await runChild(electron, command, {
    VK_ICD_FILENAMES: softwareAdapter,
    ...process.env,
    ELECTRON_RUN_AS_NODE: '1',
  })
} else {
  process.exitCode = await withDisplay((env) =>
    runChild(process.execPath, command, { ...env, ELECTRON_EXEC_PATH: electron }),
  )
}
