# Joins the shards that kubernetes-scan.yml wrote. `kubectl logs job/portfolio-merge` prints the report, and
# the volume keeps its JSON. The job fails if a shard is missing or the total is incomplete.
apiVersion: batch/v1
kind: Job
metadata:
  name: portfolio-merge
spec:
  backoffLimit: 0
  template:
    spec:
      restartPolicy: Never
      automountServiceAccountToken: false
      securityContext: { runAsNonRoot: true, runAsUser: 1000, fsGroup: 1000 }
      containers:
        - name: merge
          image: YOUR-REGISTRY/cargo-see-estimate:0.1.0
          command:
            - sh
            - -c
            - >-
              cargo-see-estimate portfolio --merge results/shard-*.json --output results/portfolio.json;
              cargo-see-estimate portfolio --merge results/shard-*.json
          workingDir: /portfolio
          volumeMounts:
            - { name: results, mountPath: /portfolio/results }
      volumes:
        - { name: results, persistentVolumeClaim: { claimName: portfolio } }
