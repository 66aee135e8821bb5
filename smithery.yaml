# A local server: the vault is on the user's own computer.
startCommand:
  type: stdio
  configSchema:
    type: object
    required: [vaultPath]
    properties:
      vaultPath:
        type: string
        description: The folder of your vault.
      readOnly:
        type: boolean
        default: false
        description: Refuse every write.
      hiddenFolders:
        type: string
        description: Folders to keep out of sight, separated by commas.
  commandFunction: |-
    ({ vaultPath, readOnly = false, hiddenFolders = "" }) => ({
      command: "node",
      args: ["dist/cli/main.js", "mcp"],
      env: { OBSIDIAN_VAULT_PATH: vaultPath, VAULTGATE_READ_ONLY: `${readOnly}`, VAULTGATE_HIDDEN_FOLDERS: hiddenFolders },
    })
  exampleConfig:
    vaultPath: /home/me/Notes
