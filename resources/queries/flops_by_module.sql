-- Each module's own FLOPs and time, and the rate that they make.
SELECT module, sum(flops) AS flops, sum(self_ns) AS total_ns,
       round(sum(flops) / sum(self_ns) / 1e3, 1) AS tflops_per_second, min(id) AS id
FROM slice
WHERE class IS NOT NULL AND module IS NOT NULL
GROUP BY module
ORDER BY total_ns DESC
LIMIT 30
