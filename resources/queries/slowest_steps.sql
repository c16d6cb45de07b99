-- The slowest steps, each with its split.
SELECT name, rank, steady, duration_ns, compute_ns, copy_ns, communication_ns, idle_ns, slice_id
FROM step
ORDER BY duration_ns DESC
LIMIT 20
