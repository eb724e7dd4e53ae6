import './styles/index.css'
import './styles/page.css'
import { createApp, nextTick } from 'vue'
import type { Report } from '@shared/calls'
import ReportDocument from './views/report/ReportDocument.vue'

/** The main process calls this, and prints once it resolves. */
async function drawReport(report: Report): Promise<void> {
  document.title = report.title
  // Charts measure their text, so the fonts come first.
  await Promise.all([...document.fonts].map((font) => font.load()))
  const app = createApp(ReportDocument, { report })
  // A figure that cannot be drawn fails the export, rather than leaving a gap.
  app.config.throwUnhandledErrorInProduction = true
  app.mount(document.body)
  await nextTick()
}

Object.assign(window, { drawReport })
