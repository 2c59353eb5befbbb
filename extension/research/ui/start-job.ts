import type { JobMessage, JobRequest } from '../jobs/protocol.ts'

/** Runs one job in a new Worker. Returns the function that terminates it, after which no message arrives. */
export function startJob(request: JobRequest, onMessage: (message: JobMessage) => void): () => void {
  const worker = new Worker(new URL('../jobs/worker.ts', import.meta.url), { type: 'module' })
  worker.onmessage = ({ data }) => onMessage(data)
  worker.onerror = ({ message }) =>
    onMessage({
      type: 'error',
      message: `The computation stopped: ${message || 'its code did not load'}. Reload the page.`,
    })
  worker.postMessage(request)
  return () => {
    worker.onmessage = worker.onerror = null
    worker.terminate()
  }
}
