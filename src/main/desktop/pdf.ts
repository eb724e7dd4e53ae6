import { BrowserWindow } from 'electron'
import writeFileAtomic from 'write-file-atomic'
import type { Report } from '@shared/calls'
import { InputError } from '@shared/failure'
import { confinedPage, pageUrl } from './pages'

/** The report's page has no bridge: it is handed its runs, and answers when it has drawn them. */
async function print(report: Report): Promise<Buffer> {
  const window = new BrowserWindow({ show: false, webPreferences: { ...confinedPage, backgroundThrottling: false } })
  try {
    await window.loadURL(pageUrl('report'))
    await window.webContents.executeJavaScript(`drawReport(${JSON.stringify(report)})`)
    return await window.webContents.printToPDF({
      preferCSSPageSize: true,
      printBackground: true,
      generateTaggedPDF: true,
      generateDocumentOutline: true,
    })
  } finally {
    window.destroy()
  }
}

export async function writeReport(report: Report, path: string): Promise<void> {
  await writeFileAtomic(path, await print(report)).catch(({ code }: NodeJS.ErrnoException) => {
    throw new InputError(`${path} could not be written (${code}). Name a file in a folder that exists and has room.`)
  })
}
