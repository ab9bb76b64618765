# Scans the repositories in portfolio.csv in eight pods. kubernetes-merge.yml then joins their shards.
#
#   kubectl create configmap portfolio --from-file portfolio.csv
#   kubectl create secret generic portfolio --from-file credentials   # a line such as https://USER:TOKEN@HOST
#   kubectl apply -f kubernetes-scan.yml
#   kubectl wait --for condition=complete --timeout 2h job/portfolio-scan
#   kubectl apply -f kubernetes-merge.yml
#
# The image needs cargo-see-estimate, git and sh.
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: portfolio
spec:
  accessModes: [ReadWriteMany]
  resources:
    requests:
      storage: 1Gi
---
apiVersion: batch/v1
kind: Job
metadata:
  name: portfolio-scan
spec:
  completionMode: Indexed
  completions: 8
  parallelism: 8
  backoffLimitPerIndex: 2
  template:
    spec:
      restartPolicy: Never
      automountServiceAccountToken: false
      securityContext: { runAsNonRoot: true, runAsUser: 1000, fsGroup: 1000 }
      containers:
        - name: scan
          image: YOUR-REGISTRY/cargo-see-estimate:0.1.0
          # Kubernetes counts from 0. Status 3 means that a repository failed: its row says why, so do not retry.
          command:
            - sh
            - -c
            - >-
              shard=`expr "$JOB_COMPLETION_INDEX" + 1`;
              cargo-see-estimate portfolio --list list/portfolio.csv --shard "$shard/$SHARDS"
              --output "results/shard-$shard.json" || [ $? = 3 ]
          workingDir: /portfolio
          env:
            # The same as `completions`.
            - { name: SHARDS, value: "8" }
            - { name: SEE_ESTIMATE_CACHE, value: /portfolio/cache }
            - { name: GIT_CONFIG_COUNT, value: "1" }
            - { name: GIT_CONFIG_KEY_0, value: credential.helper }
            - { name: GIT_CONFIG_VALUE_0, value: '!f() { [ "$1" != get ] || git credential-store --file /portfolio/git/credentials get; }; f' }
          resources:
            requests: { cpu: "2", memory: 1Gi }
            limits: { cpu: "2", memory: 4Gi }
          volumeMounts:
            - { name: list, mountPath: /portfolio/list, readOnly: true }
            - { name: git, mountPath: /portfolio/git, readOnly: true }
            - { name: cache, mountPath: /portfolio/cache }
            - { name: results, mountPath: /portfolio/results }
      volumes:
        - { name: list, configMap: { name: portfolio } }
        - { name: git, secret: { secretName: portfolio } }
        - { name: cache, emptyDir: {} }
        - { name: results, persistentVolumeClaim: { claimName: portfolio } }
