import { apiUrl, type Query } from './address.ts';
import { readAnswer } from './api.ts';

interface UploadOptions {
  method?: 'POST' | 'PUT';
  query?: Query;
  /** From 0 to 1, of the bytes sent. */
  onProgress?: (share: number) => void;
}

/** Sends a file as `application/octet-stream`. `fetch` cannot report an upload's progress. */
export async function upload<Answer>(path: string, file: Blob, options: UploadOptions = {}): Promise<Answer> {
  const request = new XMLHttpRequest();
  await new Promise((resolve, reject) => {
    request.open(options.method ?? 'POST', apiUrl(path, options.query));
    request.setRequestHeader('content-type', 'application/octet-stream');
    request.upload.onprogress = ({ loaded, total }) => options.onProgress?.(total ? loaded / total : 1);
    request.onload = resolve;
    request.onerror = () => reject(new TypeError('The upload was cut off'));
    request.send(file);
  });
  return readAnswer(request.status, request.responseText);
}
