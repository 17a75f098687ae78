import { apiUrl, type Query } from './address.ts';
import { readAnswer, sendOnce } from './api.ts';
import { ownerHeader } from './page-owner.ts';

interface UploadOptions {
  method?: 'POST' | 'PUT';
  query?: Query;
  /** From 0 to 1, of the bytes sent. */
  onProgress?: (share: number) => void;
}

/** Sends a file as `application/octet-stream`. `fetch` cannot report an upload's progress. */
export function upload<Answer>(path: string, file: File, options: UploadOptions = {}): Promise<Answer> {
  const what = JSON.stringify([path, options.query, file.name, file.size, file.lastModified]);
  return sendOnce(what, options.query?.dryRun, (key) => send(path, file, key, options));
}

async function send<Answer>(path: string, file: File, key: string, options: UploadOptions): Promise<Answer> {
  const request = new XMLHttpRequest();
  await new Promise((resolve, reject) => {
    request.open(options.method ?? 'POST', apiUrl(path, options.query));
    request.setRequestHeader('content-type', 'application/octet-stream');
    request.setRequestHeader('idempotency-key', key);
    for (const [name, value] of Object.entries(ownerHeader())) request.setRequestHeader(name, value);
    request.upload.onprogress = ({ loaded, total }) => options.onProgress?.(total ? loaded / total : 1);
    request.onload = resolve;
    request.onerror = () => reject(new TypeError('The upload was cut off'));
    request.send(file);
  });
  return readAnswer(request.status, request.responseText);
}
