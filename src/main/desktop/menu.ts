import { Menu, type MenuItemConstructorOptions } from 'electron'
import type { Notice, ProjectCommand } from '@shared/calls'
import { viewGroups, viewsIn } from '@shared/views'

/** The page carries out what the menu asks, so that its errors show in one place. */
export function installMenu(send: (notice: Notice) => void): void {
  const command = (label: string, key: string, command: ProjectCommand): MenuItemConstructorOptions => ({
    label,
    accelerator: `CmdOrCtrl+${key}`,
    click: () => send({ kind: 'command', command }),
  })
  const views = [{ start: 'Start' }, ...viewGroups, { models: 'Models' }].flatMap(viewsIn)
  const separator = { type: 'separator' } as const

  Menu.setApplicationMenu(
    Menu.buildFromTemplate([
      ...(process.platform === 'darwin' ? [{ role: 'appMenu' } as const] : []),
      {
        label: '&File',
        submenu: [
          command('New Project…', 'N', 'createProject'),
          command('Open Project…', 'O', 'openProject'),
          command('Close Project', 'Shift+W', 'closeProject'),
          separator,
          { role: 'quit' },
        ],
      },
      { role: 'editMenu' },
      {
        label: '&View',
        submenu: [
          ...views.map(([view, label], index) => ({
            label,
            accelerator: index < 10 ? `CmdOrCtrl+${index}` : undefined,
            click: () => send({ kind: 'view', view }),
          })),
          separator,
          { role: 'resetZoom' },
          { role: 'zoomIn' },
          { role: 'zoomOut' },
          { role: 'togglefullscreen' },
        ],
      },
    ]),
  )
}
