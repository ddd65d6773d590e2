import { explain, Refused, request } from "../../shared/api";
import { notify } from "../../shared/notice";
import type { WithQuery } from "../../shared/routes";

export type PicturePath = WithQuery<`/screen/pictures/${"portrait" | "entry" | "show"}`>;

const MOST_BYTES = 20_000_000;

/** Sends a picture, and shows why if it fails. True if it was kept. */
export async function uploadPicture(path: PicturePath, file: File): Promise<boolean> {
  try {
    // The table would refuse it too, but a browser hears no answer until it has sent the whole file.
    if (file.size > MOST_BYTES)
      throw new Refused("That picture is over the limit of 20 MB. Save a smaller one.", "", false);
    await request(path, file);
    notify("");
    return true;
  } catch (error) {
    notify(explain(error));
    return false;
  }
}
