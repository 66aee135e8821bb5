import { z } from "zod";
import { shortText } from "../action.js";

/** For a name that may be a number, as a fence's or a colour's is. Models send those as numbers. */
export const nameOrNumber = z
  .preprocess((given) => (typeof given === "number" ? String(given) : given), shortText)
  .optional();
