import Fastify from "fastify";

// The yardstick for the load test: it parses the same requests and does nothing else.
await Fastify()
  .post("/chatgpt/actions/fetch", async () => ({ success: true }))
  .listen({ host: "127.0.0.1", port: Number(process.argv[2]) });
