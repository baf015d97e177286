-- For wrk, with one connection per thread. Each thread sends the requests of its own file in order, so the moves
-- of a game are never reordered. Each line has tab-separated fields: method, path, Authorization, body.
local threads = {}

function setup(thread)
    table.insert(threads, thread)
    thread:set("thread_index", #threads)
end

function init(args)
    requests, request_index, unexpected, repeats = {}, 1, "", args[2] == "repeat"
    for line in io.lines(args[1] .. "/" .. thread_index) do
        local method, path, authorization, body = line:match("(.-)\t(.-)\t(.-)\t(.*)")
        wrk.headers["Authorization"] = authorization ~= "" and authorization or nil
        wrk.headers["Content-Type"] = body ~= "" and "application/json" or nil
        table.insert(requests, wrk.format(method, path, nil, body ~= "" and body or nil))
    end
end

function request() return requests[request_index] end

function response(status, headers, body)
    if status ~= 200 then unexpected = "status " .. status .. ": " .. body:sub(1, 300) end
    request_index = request_index % #requests + 1
    if request_index == 1 and not repeats then unexpected = "ran out of requests" end
end

function done(summary, latency)
    local errors = summary.errors
    local failed = errors.connect + errors.read + errors.write + errors.timeout
    if failed > 0 then print("unexpected " .. failed .. " socket errors") end
    for _, thread in ipairs(threads) do
        if thread:get("unexpected") ~= "" then print("unexpected " .. thread:get("unexpected")) end
    end
    print("result", summary.requests, summary.duration, latency:percentile(50), latency:percentile(99))
end
