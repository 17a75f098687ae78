export {};

declare module '../platform/database/tables.ts' {
  interface Tables {
    absences: {
      id: string;
      resourceId: string;
      firstDate: string;
      fromMinute: number;
      lastDate: string;
      toMinute: number;
    };
  }
}
