-- A cached board is a sorted set and a metadata hash. Members are zero-padded player ids and scores are
-- negated, so ascending order is board order. The hash holds the version ('stamp'), the previous
-- version ('base') and the row count ('size').
local rows, metadata, staging = KEYS[1], KEYS[2], KEYS[3]
local call = redis.call
-- With pcall, a key of the wrong type counts as a stale cache and is rebuilt.
local total = redis.pcall('ZCARD', rows)
local commands = {}

-- Return whether the set is at the database's version, or one batch of committed scores ahead of it.
local function matches_version(version)
    local stored = redis.pcall('HMGET', metadata, 'stamp', 'base', 'size')
    return (stored[1] == version or stored[2] == version) and tonumber(stored[3]) == total
end

local function write_metadata(version, base_version)
    call('HSET', metadata, 'stamp', version, 'base', base_version, 'size', call('ZCARD', rows))
end

-- ARGV holds (score, member) pairs from `first_index` on. An empty score removes the member.
local function write_scores(key, first_index)
    for i = first_index, #ARGV, 2 do
        if ARGV[i] == '' then call('ZREM', key, ARGV[i + 1]) else call('ZADD', key, ARGV[i], ARGV[i + 1]) end
    end
end

local function count_above(score) return call('ZCOUNT', rows, '-inf', '(' .. score) end
local function count_below(score) return call('ZCOUNT', rows, '(' .. score, '+inf') end

-- Return the rows as one string, which is much faster to send and parse than an array.
local function read_slice(start, stop)
    local entries = call('ZRANGE', rows, start, stop, 'WITHSCORES')
    return {total, start, entries[2] and count_above(entries[2]) or 0, table.concat(entries, ' ')}
end

function commands.check() return 1 end

function commands.range(start, size) return read_slice(tonumber(start), start + size - 1) end

-- The cursor's row may have moved or been removed, so binary-search for its index among the ties.
function commands.after(score, member, size)
    local low, high = count_above(score), call('ZCOUNT', rows, '-inf', score)
    while low < high do
        local middle = math.floor((low + high) / 2)
        if tonumber(call('ZRANGE', rows, middle, middle)[1]) <= tonumber(member) then
            low = middle + 1
        else
            high = middle
        end
    end
    return commands.range(low, size)
end

function commands.rank(score) return {total, count_above(score), count_below(score)} end

function commands.around(member, radius)
    local index = call('ZRANK', rows, member)
    if not index then return {{total, 0, 0, ''}} end
    return {read_slice(math.max(index - radius, 0), index + radius), commands.rank(call('ZSCORE', rows, member))}
end

function commands.apply(new_version)
    write_scores(rows, 4)
    write_metadata(new_version, ARGV[2])
    return 1
end

if ARGV[1] == 'stage' or ARGV[1] == 'swap' then
    -- A size that differs from the builder's count means that Redis lost staged rows.
    if call('ZCARD', staging) ~= tonumber(ARGV[2]) then return false end
    if ARGV[1] == 'stage' then
        write_scores(staging, 3)
        return {call('ZCARD', staging)}
    end
    -- RENAME alone would free the old set synchronously, which blocks every client.
    call('UNLINK', rows, metadata)
    if ARGV[2] ~= '0' then call('RENAME', staging, rows) end
    write_metadata(ARGV[3], '')
    return 1
end
return matches_version(ARGV[2]) and commands[ARGV[1]](ARGV[3], ARGV[4], ARGV[5])
