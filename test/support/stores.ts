import { test } from "vitest";

/** The tests of the actions run twice: over the disk, and over the stand-in plugin of this version. */
export const PLUGIN_UNDER_TEST = process.env.TEST_PLUGIN_VERSION;

export const ON_DISK = PLUGIN_UNDER_TEST === undefined;

/** For what is about the disk itself: symlinks, inodes, modes, mounts and empty folders. */
export const diskTest = test.runIf(ON_DISK);
