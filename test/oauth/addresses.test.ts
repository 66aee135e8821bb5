import { expect, test } from "vitest";
import { isPublicAddress, networkOf } from "../../src/oauth/addresses.js";

// These only classify text. Nothing is dialled.
test.each([
  ...["0.0.0.0", "127.0.0.1", "10.0.0.1", "172.16.0.1", "192.168.1.1", "169.254.1.1", "100.64.0.1", "224.0.0.1"],
  ...["::", "::1", "fe80::1", "fd7a:115c:a1e0::1", "ff02::1", "2001:db8::1", "2001::1", "2002:a00:1::", "::a00:1"],
  ...["::ffff:10.0.0.1", "::ffff:7f00:1", "::ffff:0:a00:1", "64:ff9b::10.0.0.1", "64:ff9b:1::808:808", "name", ""],
])("%j is not public", (address) => {
  expect(isPublicAddress(address)).toBe(false);
});

test.each(["8.8.8.8", "2606:4700::1", "::ffff:8.8.8.8", "64:ff9b::808:808"])("%s is public", (address) => {
  expect(isPublicAddress(address)).toBe(true);
});

test.each([
  ["127.0.0.1", undefined, "local"],
  ["::ffff:127.0.0.1", undefined, "local"],
  ["127.0.0.1", "127.0.0.1", "127.0.0.1"],
  ["127.0.0.1", "198.51.100.1, 203.0.113.7", "203.0.113.7"],
  ["172.17.0.1", "203.0.113.7", "203.0.113.7"],
  ["127.0.0.1", "2001:db8:1:2:3:4:5:6", "2001:db8:1::/48"],
  ["127.0.0.1", "local", "unknown"],
  ["8.8.8.8", "203.0.113.7", "8.8.8.8"],
])("a request from %s forwarded for %s counts against %s", (peer, forwardedFor, network) => {
  expect(networkOf(peer, forwardedFor)).toBe(network);
});
