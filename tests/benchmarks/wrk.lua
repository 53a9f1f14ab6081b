wrk.method = "POST"
wrk.body = io.open(os.getenv("BENCH_BODY"), "rb"):read("*a")
wrk.headers["Content-Type"] = "application/json"
if os.getenv("BENCH_TOKEN") ~= "" then
  wrk.headers["Authorization"] = "Bearer " .. os.getenv("BENCH_TOKEN")
end

if os.getenv("BENCH_KEY") ~= "" then
  local prefix, sent = os.getenv("BENCH_KEY"), 0
  function request()
    sent = sent + 1
    wrk.headers["Idempotency-Key"] = prefix .. sent
    return wrk.format()
  end
end

-- wrk counts each status from 400 up as an error. Below that, the subjects send only 200 or 202.
function done(summary, latency)
  local e = summary.errors
  print(string.format(
    '{"replies": %d, "failures": %d, "seconds": %f, "p50": %d, "p99": %d}',
    summary.requests, e.connect + e.read + e.write + e.status + e.timeout,
    summary.duration / 1e6, latency:percentile(50), latency:percentile(99)))
end
