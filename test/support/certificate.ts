import { generateKeyPairSync, randomBytes, sign, X509Certificate } from "node:crypto";

const DAY_MS = 86_400_000;

/** One value in DER (X.690). Text stands for its bytes in hex. */
function der(tag: number, ...parts: (Buffer | string)[]): Buffer {
  const body = Buffer.concat(parts.map((part) => (typeof part === "string" ? Buffer.from(part, "hex") : part)));
  const { length } = body;
  const size = length < 128 ? [length] : length < 256 ? [0x81, length] : [0x82, length >> 8, length & 0xff];
  return Buffer.concat([Buffer.from([tag, ...size]), body]);
}

const sequence = (...parts: (Buffer | string)[]) => der(0x30, ...parts);
const time = (at: number) => der(0x17, Buffer.from(`${new Date(at).toISOString().replace(/\D/g, "").slice(2, 14)}Z`));

/** A self-signed certificate (RFC 5280) for 127.0.0.1 alone, as the plugin makes one. Node itself cannot. */
export function selfSigned(daysLeft = 365): { cert: string; key: string } {
  const { publicKey, privateKey } = generateKeyPairSync("ec", { namedCurve: "P-256" });
  const ecdsaWithSha256 = sequence(der(6, "2a8648ce3d040302"));
  const name = sequence(der(0x31, sequence(der(6, "550403"), der(0x0c, Buffer.from("Stand-in")))));
  const isAuthority = sequence(der(6, "551d13"), der(4, sequence(der(1, "ff"))));
  const addresses = sequence(der(6, "551d11"), der(4, sequence(der(0x87, "7f000001"))));
  const signed = sequence(
    der(0xa0, der(2, "02")),
    der(2, "01", randomBytes(8)),
    ecdsaWithSha256,
    name,
    sequence(time(Date.now() - 400 * DAY_MS), time(Date.now() + daysLeft * DAY_MS)),
    name,
    publicKey.export({ type: "spki", format: "der" }),
    der(0xa3, sequence(isAuthority, addresses)),
  );
  const whole = sequence(signed, ecdsaWithSha256, der(3, "00", sign("sha256", signed, privateKey)));
  return { cert: `${new X509Certificate(whole)}`, key: `${privateKey.export({ type: "pkcs8", format: "pem" })}` };
}
