-- The kernels that take most time.
SELECT name, count(*) AS calls, sum(duration_ns) AS total_ns, min(id) AS id
FROM slice
WHERE role = 'compute'
GROUP BY name
ORDER BY total_ns DESC
LIMIT 20
