import { ipcMain, type BrowserWindow, type IpcMainInvokeEvent } from 'electron'
import { calls, type Answer, type CallHandlers, type CallName } from '@shared/calls'
import { callChannel } from '@shared/channels'
import { InputError, toFailure } from '@shared/failure'
import { pageUrl } from './pages'

const isCallName = (name: unknown): name is CallName => typeof name === 'string' && Object.hasOwn(calls, name)

/** The one way in. It answers only this window's own page, and only calls that match the table. */
export function answerCalls(window: BrowserWindow, handlers: CallHandlers): void {
  const isOurs = ({ senderFrame }: IpcMainInvokeEvent) =>
    senderFrame === window.webContents.mainFrame && senderFrame.url === pageUrl('index')

  ipcMain.handle(callChannel, async (event, name: unknown, input: unknown): Promise<Answer> => {
    try {
      if (!isOurs(event)) throw new Error('Only the Lensbench window may call the workbench.')
      if (!isCallName(name)) throw new Error(`There is no call named ${String(name)}.`)
      const parsed = calls[name].input.safeParse(input)
      if (parsed.success) return { output: await handlers[name](parsed.data as never) }
      const faults = parsed.error.issues.map(({ path, message }) => `${path.join('.') || name}: ${message}.`)
      throw new InputError(`${faults.join('\n')}\nCorrect it and try again.`)
    } catch (error) {
      return { failure: toFailure(error) }
    }
  })
}
