// Sending a document to the server, and following its conversion.
import type { Conversion, ConversionNews } from "../../generated/types";
import { authorization, Refused, urlOf } from "../../shared/api";
import { postForLines } from "../../shared/lines";

/** Where uploads go: a table's routes with the GM's key, or the host's with the host's. */
export interface Destination {
  path: "/screen/uploads" | "/host/uploads";
  key: string;
}

/** Gives the upload's id. It uses XMLHttpRequest, since `fetch` does not report progress. */
export function upload(
  to: Destination,
  files: File[],
  signal: AbortSignal,
  progress: (done: number, total: number) => void,
): Promise<string> {
  const form = new FormData();
  for (const file of files) {
    // Windows cannot save a name with any of these.
    const path = (file.webkitRelativePath || file.name).replace(/[\\:*?"<>|]/g, "_");
    form.append(encodeURIComponent(path), file, "file");
  }
  return new Promise((resolve, reject) => {
    const request = new XMLHttpRequest();
    request.open("POST", urlOf(to.path));
    request.setRequestHeader("Authorization", authorization(to.key));
    request.responseType = "json";
    request.upload.onprogress = ({ loaded, total }) => progress(loaded, total);
    request.onload = () => {
      const { upload: id, message, error = "" } = request.response ?? {};
      if (id) resolve(id);
      else reject(new Refused(message ?? `The server refused the upload (${request.status}).`, error, false));
    };
    request.onerror = () =>
      reject(
        new Refused(
          "That could not be sent. Check that Coreclue is running and the file is still there.",
          "",
          false,
        ),
      );
    signal.addEventListener("abort", () => request.abort());
    request.send(form);
  });
}

/** Calls `hear` with each piece of news. Aborting stops the work on the server. */
export const convert = (
  to: Destination,
  wanted: Conversion,
  signal: AbortSignal,
  hear: (news: ConversionNews) => void,
) => postForLines(`${to.path}/convert`, wanted, to.key, signal, hear);

/** What she pasted, as a file. Text from a word processor or a web page keeps its headings and bold. */
export function pastedFile(text: string, html = ""): File {
  const formatted = /<(h[1-6]|b|strong)[\s>]/i.test(html);
  return formatted ? new File([html], "Pasted notes.html") : new File([text], "Pasted notes.txt");
}
