-- The device's time by phase and by class of kernel, over the steady steps.
SELECT slice.phase, class, sum(slice.duration_ns) AS total_ns
FROM slice JOIN step ON step.id = slice.step
WHERE kind = 'device' AND class IS NOT NULL AND steady
GROUP BY slice.phase, class
ORDER BY total_ns DESC
