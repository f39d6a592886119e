-- Every change to a run is one call of this script, and so happens wholly or not at all. Times are Redis's own.
--
-- An entry names a request. It sorts by slot, then by falling priority, then by age. Until it is acknowledged, it is
-- in exactly one of `queue`, `suspects` and `leases`.

local run = KEYS[1]       -- hash: origin, done, how many entries are open, the terms, and each worker's calls
local requests = KEYS[2]  -- hash: entry to request
local queue = KEYS[3]     -- sorted set of entries, all with the score 0
local slots = KEYS[4]     -- sorted set of the slots that have entries in the queue, by when each was last served
local suspects = KEYS[5]  -- list of entries that one more death will condemn
local leases = KEYS[6]    -- hash: entry to worker
local deaths = KEYS[7]    -- hash: entry to how many workers have died with it
local workers = KEYS[8]   -- sorted set of workers, by when each counts as dead
local seen = KEYS[9]      -- hash: fingerprint to the entry that fetches it on its way, or to ''
local keys = KEYS[10]     -- hash: key of a record to the worker that is about to write it, or to ''
local turns = KEYS[11]    -- hash: for each slot, its next turn that is free, and when its delay is over
local accounts = KEYS[12] -- hash: worker and wrapper to what the one has seen of the other

local call = cjson.decode(ARGV[1])
local me = call.worker
local clock = redis.call('TIME')
local now = clock[1] * 1000 + math.floor(clock[2] / 1000)

local function fail()
    error({err = 'ERR it has lost data of this run'})
end

local function is_done()
    return redis.call('HEXISTS', run, 'done') == 1
end

local function open()
    return tonumber(redis.call('HGET', run, 'open'))
end

local function enqueue(entry)
    redis.call('ZADD', queue, 0, entry)
    redis.call('ZADD', slots, 'NX', 0, string.match(entry, '^(.*)\t'))
end

local function release(worker, died)
    local held, count = redis.call('HGETALL', leases), 0
    for i = 1, #held, 2 do
        if held[i + 1] == worker then
            redis.call('HDEL', leases, held[i])
            local toll = died and redis.call('HINCRBY', deaths, held[i], 1) or redis.call('HGET', deaths, held[i])
            if tonumber(toll or 0) == call.deaths - 1 then
                redis.call('RPUSH', suspects, held[i])
            else
                enqueue(held[i])
            end
            count = count + 1
        end
    end
    redis.call('ZREM', workers, worker)
    return count
end

local function dequeue(full)
    local is_full = {}
    for _, slot in ipairs(full) do
        is_full[slot] = true
    end
    for _, slot in ipairs(redis.call('ZRANGE', slots, 0, #full)) do
        if not is_full[slot] then
            local first = redis.call('ZRANGEBYLEX', queue, '[' .. slot .. '\t', '(' .. slot .. '\n', 'LIMIT', 0, 2)
            redis.call('ZREM', queue, first[1] or fail())
            if first[2] then
                redis.call('ZADD', slots, redis.call('HINCRBY', run, 'count', 1), slot)
            else
                redis.call('ZREM', slots, slot)
            end
            return first[1]
        end
    end
end

local verbs = {}

-- The first of the terms that the run has another value for. If there is none, the run has them all from now on.
function verbs.agree()
    for _, term in ipairs(call.terms) do
        if (redis.call('HGET', run, 'term ' .. term[1]) or term[2]) ~= term[2] then
            return term[1]
        end
    end
    for _, term in ipairs(call.terms) do
        redis.call('HSET', run, 'term ' .. term[1], term[2])
    end
    return ''
end

function verbs.join()
    redis.call('HSETNX', run, 'origin', call.origin)
    redis.call('HSETNX', run, 'open', 0)
    return {verbs.agree(), redis.call('HGET', run, 'origin'), is_done() and 1 or 0}
end

function verbs.push()
    if is_done() or (call.mark ~= '' and redis.call('HSETNX', seen, call.mark, '') == 0) then
        return 0
    end
    local entry = string.format('%s\t%s%015d', call.slot, call.rank, redis.call('HINCRBY', run, 'count', 1))
    redis.call('HSET', requests, entry, ARGV[2])
    redis.call('HINCRBY', run, 'open', 1)
    enqueue(entry)
    return 1
end

function verbs.pop()
    local entry = call.suspect and redis.call('LPOP', suspects) or dequeue(call.full)
    if not entry then
        return {}
    end
    redis.call('HSET', leases, entry, me)
    return {entry, redis.call('HGET', requests, entry) or fail(), tonumber(redis.call('HGET', deaths, entry) or 0)}
end

-- A fingerprint that an entry has met on its way stays free for that entry, whoever takes it over.
function verbs.mark()
    redis.call('HSETNX', seen, call.mark, call.entry)
    return redis.call('HGET', seen, call.mark) == call.entry and 1 or 0
end

-- All or nothing, so that no two pages wait for each other.
function verbs.claim()
    local free = {}
    for _, key in ipairs(call.keys) do
        local holder = redis.call('HGET', keys, key)
        if holder and holder ~= '' and redis.call('ZSCORE', workers, holder) then
            return {0, {}}
        elseif holder ~= '' then
            free[#free + 1] = key
        end
    end
    for _, key in ipairs(free) do
        redis.call('HSET', keys, key, me)
    end
    return {1, free}
end

function verbs.acknowledge()
    for _, key in ipairs(call.keys) do
        redis.call('HSET', keys, key, '')
    end
    for wrapper, account in pairs(call.accounts) do
        redis.call('HSET', accounts, me .. '\t' .. wrapper, account)
    end
    for _, entry in ipairs(call.entries) do
        if redis.call('HGET', leases, entry) == me then
            redis.call('HDEL', leases, entry)
            redis.call('HDEL', requests, entry)
            redis.call('HDEL', deaths, entry)
            redis.call('HINCRBY', run, 'open', -1)
        end
    end
end

-- Turns are booked, so that each worker gets its share.
function verbs.book()
    local turn = math.max(now, tonumber(redis.call('HGET', turns, 'free ' .. call.slot) or 0))
    redis.call('HSET', turns, 'free ' .. call.slot, turn + call.delay)
    return turn - now
end

-- They are also checked when they come, since the worker before may have been late for its own.
function verbs.go()
    local wait = tonumber(redis.call('HGET', turns, 'over ' .. call.slot) or 0) - now
    if wait <= 0 then
        local free = tonumber(redis.call('HGET', turns, 'free ' .. call.slot) or 0)
        redis.call('HSET', turns, 'over ' .. call.slot, now + call.delay)
        redis.call('HSET', turns, 'free ' .. call.slot, math.max(free, now + call.delay))
    end
    return math.max(wait, 0)
end

function verbs.pause()
    local over = tonumber(redis.call('HGET', turns, 'over ' .. call.slot) or 0)
    redis.call('HSET', turns, 'over ' .. call.slot, math.max(over, now + call.delay))
end

-- Each dead worker, with how many requests it held.
function verbs.reap()
    local dead = {}
    for _, worker in ipairs(redis.call('ZRANGEBYSCORE', workers, '-inf', now)) do
        if worker ~= me then
            dead[#dead + 1] = {worker, release(worker, true)}
        end
    end
    return dead
end

function verbs.count()
    local placed = redis.call('ZCARD', queue) + redis.call('LLEN', suspects) + redis.call('HLEN', leases)
    if placed ~= open() or redis.call('EXISTS', queue) ~= redis.call('EXISTS', slots) then
        fail()
    end
    return placed
end

function verbs.leave()
    release(me, false)
    if call.seeded and open() == 0 then
        redis.call('HSET', run, 'done', now)
        redis.call('UNLINK', seen, keys, turns)
    end
    return is_done() and 1 or 0
end

function verbs.gather()
    if redis.call('ZCOUNT', workers, now, '+inf') > 0 then
        return {0, {}}
    end
    return {1, redis.call('HGETALL', accounts)}
end

-- A server that has restarted, with no data or with older data, does not know how many calls this worker has made.
if tonumber(redis.call('HGET', run, 'calls ' .. me) or 0) ~= call.number then
    fail()
end
local answer = verbs[call.verb]()
if call.verb == 'join' and (answer[1] ~= '' or answer[3] == 1) then
    return answer -- a worker that is turned away must not keep the run from expiring
end
redis.call('HINCRBY', run, 'calls ' .. me, 1)
if call.verb ~= 'leave' and call.verb ~= 'gather' then
    redis.call('ZADD', workers, now + call.lease, me)
end
for _, key in ipairs(KEYS) do
    redis.call('EXPIRE', key, call.kept)
end
return answer
