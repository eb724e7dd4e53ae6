import { ipcMain, type BrowserWindow, type IpcMainInvokeEvent } from 'electron'
import { calls, type Answer, type CallHandlers, type CallName } from '@shared/calls'
import { callChannel, dropChannel } from '@shared/channels'
import { InputError, toFailure } from '@shared/failure'
import { pageUrl } from './pages'

const isCallName = (name: unknown): name is CallName => typeof name === 'string' && Object.hasOwn(calls, name)

/** Answers only this window's own page. */
function answer(window: BrowserWindow, channel: string, respond: (...input: unknown[]) => unknown): void {
  const isOurs = ({ senderFrame }: IpcMainInvokeEvent) =>
    senderFrame === window.webContents.mainFrame && senderFrame.url === pageUrl('index')

  ipcMain.handle(channel, async (event, ...input: unknown[]): Promise<Answer> => {
    try {
      if (!isOurs(event)) throw new Error('Only the Lensbench window may call the workbench.')
      return { output: await respond(...input) }
    } catch (error) {
      return { failure: toFailure(error) }
    }
  })
}

/** The page's way in. It takes only calls that match the table. */
export function answerCalls(window: BrowserWindow, handlers: CallHandlers): void {
  answer(window, callChannel, (name, input) => {
    if (!isCallName(name)) throw new Error(`There is no call named ${String(name)}.`)
    const parsed = calls[name].input.safeParse(input)
    if (parsed.success) return handlers[name](parsed.data as never)
    const faults = parsed.error.issues.map(({ path, message }) => `${path.join('.') || name}: ${message}.`)
    throw new InputError(`${faults.join('\n')}\nCorrect it and try again.`)
  })
}

/** Only the preload sends on this channel, with the path that Chromium gave a dropped file. */
export function answerDrops(window: BrowserWindow, use: (path: string) => unknown): void {
  answer(window, dropChannel, (path) => {
    if (typeof path === 'string' && path !== '') return use(path)
    throw new InputError('That is not a file on this computer. Save it first, then drop it here.')
  })
}
